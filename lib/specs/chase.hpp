// A pointer chase, described as data. Nodes lie a cache line apart, and each holds the word index
// of the next, in one cycle through all of them that no prefetcher can follow.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace clpeak {

enum class ChaseOperation {
  link,            // each work-item writes one node
  follow,          // one work-item follows the links, and stores where it ends
  follow_past_l1,  // the same, with loads that the first-level cache may not answer
  mark,            // no chase at all, to time a launch: stores its word, unless that is zero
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
  constexpr std::array names{"chase_link", "chase_follow", "chase_follow_past_l1", "chase_mark"};
  return names.at(static_cast<size_t>(kernel.operation));
}

// `nodes` is a power of two.
constexpr uint32_t node_after(uint32_t node, uint64_t steps, uint32_t nodes) {
  for (; steps > 0; --steps) {
    node = node * ChaseKernel::multiplier + ChaseKernel::increment;
  }
  return node & (nodes - 1);
}

}  // namespace clpeak
