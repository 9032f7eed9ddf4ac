#pragma once

#include <memory>

#include "gpu/driver_api/device.hpp"
#include "ptx/program.hpp"

namespace clpeak::gpu::cuda {

std::unique_ptr<Device> open_device(driver_api::DeviceHandle handle, ptx::Target target);

}  // namespace clpeak::gpu::cuda
