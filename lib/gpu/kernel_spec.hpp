// Every family of kernel that a backend may be asked to build.
#pragma once

#include <string>
#include <variant>

#include "specs/arithmetic.hpp"
#include "specs/cached_read.hpp"
#include "specs/chase.hpp"
#include "specs/image.hpp"
#include "specs/matrix.hpp"
#include "specs/stream.hpp"

namespace clpeak::gpu {

// Each kernel takes its buffers, and then up to eight 32-bit scalars:
//
//   family         buffers        scalars                                    reports
//   arithmetic     out, seeds     a and b (each low, then high), trips       after a stopwatch
//   matrix         out, operands  trips, kept groups, 2 patterns, 2 scales   after a stopwatch
//   cached read    out, tile      trips                                      after a stopwatch
//   chase: link    out, nodes     first node, node mask
//   chase: follow  out, nodes     first word, trips                          after a stopwatch
//   chase: mark    out, nodes     word, its place                            after a stopwatch
//   stream         out, a, b      first tile, tile mask, key                 a read, by gated sums
//   image          out, image     first tile, tile mask, key, log2 width     by gated sums
using KernelSpec = std::variant<ArithmeticKernel, MatrixKernel, CachedReadKernel, ChaseKernel,
                                StreamKernel, ImageKernel>;

// A stopwatch is the core cycles and the nanoseconds that the first work-item took. A backend
// that cannot read them leaves the words alone.
inline constexpr uint32_t stopwatch_words = 4;

// A gated sum is stored only if it has all the bits of `key`, so a check stores all and a timed
// run little more than its witness. Its place is the work-item's number modulo this.
inline constexpr uint32_t stream_sum_slots = 16384;

// Different for different kernels, and a valid identifier.
inline std::string name_of(const KernelSpec& spec) {
  return std::visit([](const auto& kernel) { return clpeak::name_of(kernel); }, spec);
}

}  // namespace clpeak::gpu
