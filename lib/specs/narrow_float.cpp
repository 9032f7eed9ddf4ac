#include "specs/narrow_float.hpp"

#include <algorithm>
#include <cmath>

namespace clpeak {

uint32_t NarrowFormat::encode(double value) const {
  if (value == 0) {
    return 0;
  }
  const int bias = (1 << (exponent_bits - 1)) - 1;
  const int exponent = std::ilogb(value);
  const auto significand =
      static_cast<uint32_t>(std::ldexp(std::abs(value), fraction_bits - exponent));
  const uint32_t sign = value < 0 ? 1U << (exponent_bits + fraction_bits) : 0;
  // The significand's leading one carries into the exponent.
  return sign | ((static_cast<uint32_t>(exponent + bias - 1) << fraction_bits) + significand);
}

double NarrowFormat::decode(uint32_t bits) const {
  const int bias = (1 << (exponent_bits - 1)) - 1;
  const auto exponent = static_cast<int>((bits >> fraction_bits) & ((1U << exponent_bits) - 1));
  const uint32_t leading_one = exponent == 0 ? 0 : 1U << fraction_bits;
  const double significand = leading_one | (bits & ((1U << fraction_bits) - 1));
  const double magnitude = std::ldexp(significand, std::max(exponent, 1) - bias - fraction_bits);
  return ((bits >> (exponent_bits + fraction_bits)) & 1) != 0 ? -magnitude : magnitude;
}

}  // namespace clpeak
