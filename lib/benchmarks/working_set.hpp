// How much memory a test must sweep before it measures memory and not a cache.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/device_info.hpp"

namespace clpeak {

uint64_t least_working_set(const DeviceInfo& device);

std::string short_working_set_warning(uint64_t bytes, uint64_t wanted);

// That warning, if `bytes` is less than the least working set.
std::vector<std::string> working_set_warnings(const DeviceInfo& device, uint64_t bytes);

}  // namespace clpeak
