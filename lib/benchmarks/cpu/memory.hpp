// Memory for the CPU's tests, within what a guest may take.
#pragma once

#include <cstdint>
#include <memory>

#include "benchmarks/cpu/session.hpp"
#include "os/pages.hpp"

namespace clpeak::cpu {

struct Mapping {
  std::unique_ptr<os::Pages> pages;
  uint64_t bytes = 0;
};

// `wanted` rounded up to whole steps, or as many as fit into a fifth of the available memory.
// Throws a Failure if not even one does.
Mapping map_up_to(uint64_t wanted, uint64_t step,
                  os::Pages::Size page_size = os::Pages::Size::huge);

// A buffer for each thread of a crew. They are untouched, so that each thread can be the first to
// touch its own, which puts it on that thread's NUMA node. Two shapes of a race hold theirs at
// once, so they take at most a tenth of the available memory.
class ThreadBuffers {
 public:
  ThreadBuffers(Crew crew, uint64_t bytes_each);

  template <class Item>
  Item* of(uint32_t member) const {
    return reinterpret_cast<Item*>(mapping_.pages->data() + (member - first_) * stride_);
  }

 private:
  uint32_t first_;
  uint64_t stride_;
  Mapping mapping_;
};

}  // namespace clpeak::cpu
