// Runs a GPU's kernel that was compiled for the host, one work-item after another.
#pragma once

#include <ucontext.h>

#include <cstddef>
#include <functional>
#include <vector>

namespace clpeak::on_host {

inline unsigned group = 0;
inline unsigned local_item = 0;

inline ucontext_t scheduler;
inline std::vector<ucontext_t> items;

// Returns once every other work-item of the group has come this far.
inline void meet() {
  swapcontext(&items[local_item], &scheduler);
}

inline void run_meeting_group(unsigned size, const std::function<void()>& kernel) {
  constexpr size_t stack_bytes = 32 << 10;
  static std::vector<char> stacks;
  static const std::function<void()>* running = nullptr;
  static unsigned finished = 0;
  stacks.resize(size * stack_bytes);
  items.resize(size);
  running = &kernel;
  finished = 0;
  for (unsigned item = 0; item < size; ++item) {
    getcontext(&items[item]);
    items[item].uc_stack = {.ss_sp = &stacks[item * stack_bytes], .ss_size = stack_bytes};
    items[item].uc_link = &scheduler;
    makecontext(
        &items[item],
        [] {
          (*running)();
          ++finished;
        },
        0);
  }
  while (finished < size) {
    for (local_item = 0; local_item < size; ++local_item) {
      swapcontext(&scheduler, &items[local_item]);
    }
  }
}

template <bool meets, class Kernel>
void run_groups(unsigned groups, unsigned size, const Kernel& kernel) {
  for (group = 0; group < groups; ++group) {
    if constexpr (meets) {
      run_meeting_group(size, kernel);
    } else {
      for (local_item = 0; local_item < size; ++local_item) {
        kernel();
      }
    }
  }
}

}  // namespace clpeak::on_host
