// A pointer chase, described as data. Nodes lie a cache line apart, and each holds the word index
// of the next, in one cycle through all of them that no prefetcher can follow.
#pragma once

#include <cstdint>
#include <string>

namespace clpeak {

enum class ChaseOperation {
  link,            // each work-item writes one node
  follow,          // one work-item follows the links, and stores where it ends
  follow_past_l1,  // the same, with loads that the first-level cache may not answer
};

struct ChaseKernel {
  ChaseOperation operation = ChaseOperation::follow;

  static constexpr uint32_t node_words = 32;
  static constexpr uint32_t steps_per_trip = 16;
  // Any multiplier of the form 4n + 1, with an odd increment, visits every node.
  static constexpr uint32_t multiplier = 0x2c9277b5;
  static constexpr uint32_t increment = 0xac564b05;
};

inline std::string name_of(const ChaseKernel& kernel) {
  if (kernel.operation == ChaseOperation::link) {
    return "chase_link";
  }
  return kernel.operation == ChaseOperation::follow ? "chase_follow" : "chase_follow_past_l1";
}

// `nodes` is a power of two.
constexpr uint32_t node_after(uint32_t node, uint64_t steps, uint32_t nodes) {
  for (; steps > 0; --steps) {
    node = node * ChaseKernel::multiplier + ChaseKernel::increment;
  }
  return node & (nodes - 1);
}

}  // namespace clpeak
