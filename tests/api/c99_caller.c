/* The header is C99, and a C program can link the library and measure. */
#include <clpeak/clpeak.h>
#include <clpeak/half.h>
#include <stdio.h>

int main(void) {
  const clpeak_measure_options options = {.struct_size = sizeof options, .time_scale = 0.01};
  clpeak_context* context = NULL;
  clpeak_result* peak = NULL;
  if (clpeak_context_create(NULL, &context) != CLPEAK_OK ||
      clpeak_measure_compute(context, "cpu", CLPEAK_TYPE_FP32, &options, &peak) != CLPEAK_OK) {
    puts(clpeak_context_error(context));
  }
  const int measured = peak != NULL && peak->struct_size == sizeof *peak && peak->value > 0;
  clpeak_result_destroy(peak);
  clpeak_context_destroy(context);
  return measured ? 0 : 1;
}
