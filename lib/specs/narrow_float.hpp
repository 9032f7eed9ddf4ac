// Floating-point formats that the host has no type for.
#pragma once

#include <cstdint>

namespace clpeak {

struct NarrowFormat {
  int exponent_bits;
  int fraction_bits;

  // For zero and normal numbers in range. Bits beyond the format's precision are dropped.
  uint32_t encode(double value) const;
  // For finite numbers.
  double decode(uint32_t bits) const;
};

inline constexpr NarrowFormat fp16_format{5, 10};
inline constexpr NarrowFormat bf16_format{8, 7};

}  // namespace clpeak
