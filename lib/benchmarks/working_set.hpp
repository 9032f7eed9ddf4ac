// How much memory a test must sweep before it measures memory and not a cache.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/device_info.hpp"

namespace clpeak {

uint64_t least_working_set(const DeviceInfo& device);

// A warning if `bytes` is less than that.
std::vector<std::string> working_set_warnings(const DeviceInfo& device, uint64_t bytes);

}  // namespace clpeak
