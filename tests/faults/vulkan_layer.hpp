// A Vulkan layer for tests, over one instance and one device at a time.
#pragma once

#include <vulkan/vk_layer.h>

#include <string_view>

#include "faults/fault.hpp"

namespace clpeak::fault {

// The next layer's function, or the driver's.
PFN_vkVoidFunction below(const char* name);
#define CLPEAK_BELOW(name) reinterpret_cast<PFN_##name>(below(#name))

// This layer's own, or null.
PFN_vkVoidFunction false_query(std::string_view name);
PFN_vkVoidFunction false_work(std::string_view name);

// For the bodies of those two. The cast holds each function to its prototype.
#define CLPEAK_REPLACE(entry, function)                                              \
  if (name == #entry) {                                                              \
    return reinterpret_cast<PFN_vkVoidFunction>(static_cast<PFN_##entry>(function)); \
  }

inline constexpr uint32_t small_group = 12;

}  // namespace clpeak::fault
