// Each loads its own driver, and throws Unsupported with the reason if it has no device.
#pragma once

#include "gpu/device.hpp"

namespace clpeak::gpu {

Adapters enumerate_cuda(Monitor& monitor);
Adapters enumerate_opencl(Monitor& monitor);
Adapters enumerate_vulkan(Monitor& monitor);

}  // namespace clpeak::gpu
