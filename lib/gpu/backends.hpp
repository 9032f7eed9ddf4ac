// Each loads its own driver, and throws Unsupported with the reason if it has no device.
#pragma once

#include "gpu/device.hpp"

namespace clpeak::gpu {

Adapters enumerate_cuda(Monitor& monitor);
Adapters enumerate_hip(Monitor& monitor);
Adapters enumerate_metal(Monitor& monitor);
Adapters enumerate_oneapi(Monitor& monitor);
Adapters enumerate_opencl(Monitor& monitor);
Adapters enumerate_vulkan(Monitor& monitor);

// The place of a cl_device_id, or of the device that it is a part of, in `enumerate_opencl`.
uint32_t index_among_opencl_devices(const void* device);

}  // namespace clpeak::gpu
