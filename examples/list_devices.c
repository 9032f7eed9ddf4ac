/* Lists devices, and says why a backend has none. Usage: list_devices [SELECTORS] */
#include <clpeak/clpeak.h>
#include <stdio.h>

int main(int argc, char** argv) {
  clpeak_context* context = NULL;
  clpeak_device_list* list = NULL;
  if (clpeak_context_create(NULL, &context) != CLPEAK_OK ||
      clpeak_enumerate(context, argc > 1 ? argv[1] : NULL, &list) != CLPEAK_OK) {
    fprintf(stderr, "%s\n", clpeak_context_error(context));
    clpeak_context_destroy(context);
    return 1;
  }
  for (size_t index = 0; index < clpeak_device_list_size(list); ++index) {
    const clpeak_device* device = clpeak_device_list_at(list, index);
    printf("%-9s %s, %u compute units, %.1f GB\n", device->selector, device->name,
           (unsigned)device->compute_units, (double)device->memory_bytes / 1e9);
  }
  for (size_t index = 0; index < clpeak_device_list_backend_count(list); ++index) {
    const clpeak_backend* backend = clpeak_device_list_backend_at(list, index);
    if (backend->device_count == 0) {
      printf("%-9s none: %s\n", backend->name, backend->reason);
    }
  }
  clpeak_device_list_destroy(list);
  clpeak_context_destroy(context);
  return 0;
}
