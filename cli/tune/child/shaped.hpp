// A GEMM of any shape, called in one of three ways: as CLBlast has it, with a kept workspace, or
// through the library's multiplier.
#pragma once

#include <clpeak/clblast.h>

#include <memory>

#include "calls.hpp"
#include "queue.hpp"

namespace clpeak::tune {

class ShapedCaller {
 public:
  explicit ShapedCaller(const Queue& queue) : queue_(queue) {}

  // Before a contender's sets are given to CLBlast, as the first use of a multiplier gives its own.
  // It takes the two names that are no kernels out of `settings`.
  void choose_a_way(const Request& request, const Problem& problem, Settings& settings);
  // Enqueues it, and returns CLBlast's status.
  int enqueue(const Problem& problem, Buffers buffers);

 private:
  enum class Way { plain, in_a_workspace, planned };

  const Queue& queue_;
  Way way_ = Way::plain;
  std::unique_ptr<clpeak_clblast_multiplier, void (*)(clpeak_clblast_multiplier*)> multiplier_{
      nullptr, nullptr};
  Held<cl_mem> workspace_{nullptr, clReleaseMemObject};
  size_t workspace_bytes_ = 0;
};

}  // namespace clpeak::tune
