// Finds the first needle in a buffer, as memchr does, at any vector width.
#pragma once

#include "cpu/bytes/byte_kernel.hpp"
#include "cpu/bytes/memory_access.hpp"

namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

inline constexpr size_t vectors_in_a_scan_step = 8;

// Isa has `matches(pointer)` for `width` bytes, whose results combine with `|`, and
// `bits(matches)`, whose lowest set bit marks the first needle, with `bits_per_byte` for each
// position.
template <class Isa>
[[gnu::always_inline]] inline bool any_compare_matches(const uint8_t* step) {
  auto matches = Isa::matches(step);
#pragma GCC unroll 8
  for (size_t vector = 1; vector < vectors_in_a_scan_step; ++vector) {
    matches |= Isa::matches(step + vector * Isa::width);
  }
  return Isa::bits(matches) != 0;
}

template <class Isa, auto HoldsNeedle>
size_t find_needle(const uint8_t* data, size_t bytes) {
  const uint8_t* const end = data + bytes;
  const uint8_t* at = data;
  while (at != end && !HoldsNeedle(at)) {
    at += vectors_in_a_scan_step * Isa::width;
  }
  for (; at != end; at += Isa::width) {
    if (const uint64_t bits = Isa::bits(Isa::matches(at)); bits != 0) {
      return (at - data) + __builtin_ctzll(bits) / Isa::bits_per_byte;
    }
  }
  return bytes;
}

template <class Isa, auto HoldsNeedle = any_compare_matches<Isa>>
void scan(uint8_t* data, size_t bytes, uint64_t passes, uint8_t* answer) {
  uint64_t sum = 0;
  for (; passes != 0; --passes) {
    begin_pass(data);
    sum += find_needle<Isa, HoldsNeedle>(data, bytes) + 1;
  }
  store(answer, sum);
}

}  // namespace
}  // namespace clpeak::cpu
