// The CPUs that a measurement may use: their kinds, caches and memory nodes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "os/processors.hpp"

namespace clpeak::cpu {

inline constexpr uint32_t cache_levels = os::cache_levels;

// The instance of a data cache that one CPU uses.
struct Cache {
  uint64_t bytes = 0;  // 0 if there is none, or if the system does not tell
  uint32_t users = 0;  // among the topology's CPUs
};

struct LogicalCpu {
  uint32_t id = 0;
  uint32_t kind = 0;  // of core, from the fastest
  uint32_t node = 0;
  uint32_t arm_core = 0;  // MIDR's implementer and part: 0x41d0c is Arm's Neoverse N1
  bool is_atom = false;   // one of Intel's small cores, beside large ones
  uint32_t max_clock_mhz = 0;
  std::array<Cache, cache_levels> caches{};

  uint64_t last_level_cache_bytes() const;
};

struct Topology {
  // Within the affinity mask and the quota. One of each core, the fastest first, comes before any
  // second thread.
  std::vector<LogicalCpu> cpus;
  uint32_t cores = 0;
  uint32_t line_bytes = 64;
  bool can_be_pinned = true;

  std::vector<uint32_t> ids() const;
  // The place in `cpus` of the first of each kind.
  std::vector<uint32_t> firsts_of_their_kind() const;
  // Summed over the instances that the CPUs use. Levels count from 1.
  uint64_t cache_bytes(uint32_t level) const;
  uint64_t last_level_cache_bytes() const;
};

// `quota` is in CPUs.
Topology arrange(const std::vector<os::Processor>& processors, std::optional<double> quota);

}  // namespace clpeak::cpu
