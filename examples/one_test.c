/* Measures fp32 arithmetic on one device, a GPU if there is one. Usage: one_test [SELECTOR] */
#include <clpeak/clpeak.h>
#include <stdio.h>

int main(int argc, char** argv) {
  const char* device = argc > 1 ? argv[1] : NULL;
  clpeak_context* context = NULL;
  clpeak_result* peak = NULL;
  int status = 1;
  if (clpeak_context_create(NULL, &context) != CLPEAK_OK ||
      clpeak_measure_compute(context, device, CLPEAK_TYPE_FP32, NULL, &peak) != CLPEAK_OK) {
    fprintf(stderr, "%s\n", clpeak_context_error(context));
  } else if (peak->status != CLPEAK_RESULT_OK) {
    /* The call worked, but the test is unsupported or has failed. */
    fprintf(stderr, "%s: %s\n", peak->device->name, peak->reason);
  } else {
    printf("%s: %.1f GFLOPS (%s)\n", peak->device->name, peak->value / 1e9, peak->variant);
    status = 0;
  }
  clpeak_result_destroy(peak);
  clpeak_context_destroy(context);
  return status;
}
