// A driver with a Hopper, two datacenter Blackwells and a desktop one. It compiles no module, and
// libraries only for the Hopper.
#include <cstdio>
#include <cstdlib>

#include "gpu/cuda_hip/driver.hpp"

using namespace clpeak::gpu::cuda_hip;

constexpr Status invalid_ptx = 218;
constexpr std::array capabilities{90, 100, 103, 120};

extern "C" {

Status cuDriverGetVersion(int* version) {
  *version = 13000;
  return 0;
}

Status cuDeviceGetCount(int* count) {
  *count = static_cast<int>(capabilities.size());
  return 0;
}

Status cuDeviceGet(DeviceHandle* device, int ordinal) {
  *device = ordinal;
  return 0;
}

Status cuDeviceGetName(char* name, int bytes, DeviceHandle /*device*/) {
  const char* queues = std::getenv("CUDA_DEVICE_MAX_CONNECTIONS");
  std::snprintf(name, static_cast<size_t>(bytes), "%s queues", queues != nullptr ? queues : "8");
  return 0;
}

Status cuKernelGetAttribute(int* /*value*/, int /*which*/, LibraryKernel /*kernel*/,
                            DeviceHandle device) {
  return device == 0 ? 0 : invalid_ptx;
}

Status cuModuleLoadDataEx(Module* /*module*/, const void* /*code*/, unsigned /*count*/,
                          int* /*options*/, void** values) {
  std::snprintf(static_cast<char*>(values[0]), 64, "line 1: refused");
  return invalid_ptx;
}

Status cuDeviceGetAttribute(int* value, int which, DeviceHandle device) {
  const int capability = capabilities[static_cast<size_t>(device)];
  *value = which == capability_major   ? capability / 10
           : which == capability_minor ? capability % 10
                                       : 0;
  return 0;
}
}
