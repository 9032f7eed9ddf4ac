#pragma once

#include <memory>

#include "gpu/device.hpp"
#include "gpu/oneapi/description.hpp"

namespace clpeak::gpu::oneapi {

std::unique_ptr<Device> open_device(const DeviceDescription& description);

}  // namespace clpeak::gpu::oneapi
