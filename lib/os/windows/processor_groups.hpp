// Windows numbers its CPUs within groups of up to 64. Ours is 64 times the group, plus that number.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "os/processors.hpp"

namespace clpeak::os {

inline constexpr uint32_t cpus_in_a_group = 64;

// From what GetLogicalProcessorInformationEx gives for RelationAll, in the order of their numbers.
std::vector<Processor> decode_processors(std::span<const std::byte> records);

// What GetProcessAffinityMask gives, and the group that it is about.
struct Affinity {
  uint32_t group = 0;
  uint64_t of_process = 0;
  uint64_t of_system = 0;
};

// A process that is held to some of its group is taken at its word. Any other may use every group.
bool is_allowed(uint32_t cpu, const Affinity& affinity);

}  // namespace clpeak::os
