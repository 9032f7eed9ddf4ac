// CLBlast's GEMM and GEMV, and the OpenCL calls around them, on the host. They have the real ones'
// faults: GEMV multiplies y by a beta of 0, and an indirect batch can ignore offsets and strides.
#pragma once

#include <clblast_c.h>

#include <atomic>
#include <complex>
#include <vector>

// NOLINTNEXTLINE(bugprone-reserved-identifier): OpenCL's header names it
struct _cl_mem {
  std::vector<char> bytes;
};

namespace clpeak::test {

struct FakeClblast {
  std::atomic<size_t> threshold{896};
  std::atomic<int> overrides{0};
  std::atomic<int> live_buffers{0};
  std::atomic<int> allocations{0};
  std::atomic<int> gemvs{0};
  std::atomic<int> batched_calls{0};
  std::atomic<int> indirect_calls{0};
};

inline FakeClblast fake;

}  // namespace clpeak::test
