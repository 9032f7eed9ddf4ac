#pragma once

#include <memory>

#include "gpu/device.hpp"
#include "gpu/vulkan/physical_device.hpp"

namespace clpeak::gpu::vulkan {

std::unique_ptr<Device> open_device(const PhysicalDevice& physical);

}  // namespace clpeak::gpu::vulkan
