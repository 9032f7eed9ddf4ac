#pragma once

#include <memory>

#include "gpu/cuda/driver.hpp"
#include "gpu/device.hpp"
#include "ptx/program.hpp"

namespace clpeak::gpu::cuda {

std::unique_ptr<Device> open_device(DeviceHandle handle, ptx::Target target);

}  // namespace clpeak::gpu::cuda
