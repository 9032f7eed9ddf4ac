// Selectors for devices that the application already holds.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "text.hpp"

namespace clpeak {
inline namespace cpp_v1 {

// `device` is a cl_device_id. This call alone uses the OpenCL loader in the caller's process.
inline std::string selector_for_opencl(const void* device) {
  return Text::from(clpeak_selector_for_opencl, device).string();
}

inline std::string selector_for_cuda(std::int32_t ordinal) {
  return Text::from(clpeak_selector_for_cuda, ordinal).string();
}

// `uuid` is VkPhysicalDeviceIDProperties::deviceUUID.
inline std::string selector_for_vulkan(std::span<const std::uint8_t, 16> uuid) {
  return Text::from(clpeak_selector_for_vulkan, uuid.data()).string();
}

}  // namespace cpp_v1
}  // namespace clpeak
