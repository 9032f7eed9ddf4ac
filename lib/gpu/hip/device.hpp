#pragma once

#include <memory>

#include "gpu/driver_api/device.hpp"
#include "gpu/hip/target.hpp"

namespace clpeak::gpu::hip {

std::unique_ptr<Device> open_device(driver_api::DeviceHandle handle, const Target& target);

}  // namespace clpeak::gpu::hip
