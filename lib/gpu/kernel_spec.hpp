// Every family of kernel that a backend may be asked to build.
#pragma once

#include <string>
#include <variant>

#include "specs/arithmetic.hpp"
#include "specs/stream.hpp"

namespace clpeak::gpu {

// Each kernel takes its buffers, and then up to eight 32-bit scalars:
//
//   family      buffers         scalars
//   arithmetic  out, seeds      a and b (each low, then high), trips
//   stream      out, a, b       first tile, tile mask, key
//
// A stream that reads stores an item's sum only if it has all the bits of `key`.
using KernelSpec = std::variant<ArithmeticKernel, StreamKernel>;

// An arithmetic kernel's output starts with a stopwatch: the core cycles and the nanoseconds that
// its first work-item took. A backend that cannot read them leaves the words alone.
inline constexpr uint32_t stopwatch_words = 4;

// A stream that reads stores its sums at the work-item's number modulo this.
inline constexpr uint32_t stream_sum_slots = 16384;

// Different for different kernels, and a valid identifier.
inline std::string name_of(const KernelSpec& spec) {
  return std::visit([](const auto& kernel) { return clpeak::name_of(kernel); }, spec);
}

}  // namespace clpeak::gpu
