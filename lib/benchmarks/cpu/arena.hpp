// The memory that the CPU's bandwidth tests sweep.
#pragma once

#include <optional>

#include "benchmarks/cpu/session.hpp"
#include "os/pages.hpp"

namespace clpeak::cpu {

// Each thread has a slice of its own, first touched by that thread so that it lies on its NUMA
// node. A word holds what a write kernel stores there, unless a test has since overwritten it.
class Arena {
 public:
  // A slice is a whole number of blocks, also when cut in two or three.
  static constexpr uint64_t block_words = 4 * stream_granule_words;

  explicit Arena(Session& session) : session_(session), next_blocks_(session.info.compute_units) {}

  // Maps and fills the memory the first time. Throws a Failure if there is too little.
  void prepare();

  uint64_t slice_words() const { return slice_words_; }
  uint64_t bytes() const { return 4 * slice_words_ * session_.info.compute_units; }
  uint32_t* slice(uint32_t thread) const;

  // Counts a thread's blocks for ever, so that a short run does not meet what the last one left in
  // a cache.
  uint64_t take_block(uint32_t thread) { return next_blocks_[thread]++; }

 private:
  void map();

  Session& session_;
  std::vector<uint64_t> next_blocks_;
  uint64_t slice_words_ = 0;
  std::optional<os::Pages> pages_;
};

}  // namespace clpeak::cpu
