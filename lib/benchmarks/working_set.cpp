#include "benchmarks/working_set.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/units.hpp"

namespace clpeak {

uint64_t least_working_set(const DeviceInfo& device) {
  if (device.last_level_cache_bytes > 0) {
    return std::max(8 * device.last_level_cache_bytes, 64 * MiB);
  }
  // Discrete cards have caches of up to 128 MiB.
  return device.type == DeviceType::discrete_gpu ? GiB : 512 * MiB;
}

std::string short_working_set_warning(uint64_t bytes, uint64_t wanted) {
  return concat("small_working_set: memory allowed ", byte_size(bytes), ", not ", byte_size(wanted),
                ", so a cache may lift this number");
}

std::vector<std::string> working_set_warnings(const DeviceInfo& device, uint64_t bytes) {
  const uint64_t least = least_working_set(device);
  if (bytes >= least) {
    return {};
  }
  return {short_working_set_warning(bytes, least)};
}

}  // namespace clpeak
