#pragma once

#include "gpu/device.hpp"
#include "gpu/metal/bridge.hpp"

namespace clpeak::gpu::metal {

std::unique_ptr<Device> open_device(const Object& device);

}  // namespace clpeak::gpu::metal
