// The CPUs that a measurement may use, and their caches.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "os/allowance.hpp"

namespace clpeak::cpu {

struct Topology {
  // Within the affinity mask and the quota. One of each core comes before any second thread.
  std::vector<uint32_t> cpus;
  // Data caches by level, from 1, summed over the instances that those CPUs use.
  std::array<uint64_t, 4> cache_bytes{};

  uint64_t last_level_cache_bytes() const;
};

Topology read_topology(const std::vector<uint32_t>& allowed, const os::FileReader& read);

}  // namespace clpeak::cpu
