#include <clpeak/half.h>

#include <bit>
#include <cmath>
#include <limits>

#include "support/checks.hpp"

namespace {

// From the format's definition. For 0x7c00 it gives 65,536, the number that overflow rounds to.
float half_magnitude(uint32_t bits) {
  const int exponent = static_cast<int>(bits >> 10);
  const auto fraction = static_cast<float>(bits & 0x3ff);
  return exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
}

}  // namespace

TEST_CASE("each of the 65,536 halves becomes its value, and comes back the same") {
  int wrong = 0;
  for (uint32_t bits = 0; bits <= 0xffff; ++bits) {
    const uint32_t rest = bits & 0x7fff;
    const float value = clpeak_half_to_float(static_cast<uint16_t>(bits));
    const bool is_right = rest < 0x7c00    ? std::abs(value) == half_magnitude(rest)
                          : rest == 0x7c00 ? std::isinf(value)
                                           : std::isnan(value);
    wrong +=
        !is_right || std::signbit(value) != (bits > 0x7fff) || clpeak_float_to_half(value) != bits;
  }
  CHECK(wrong == 0);
}

TEST_CASE("between any two halves a float goes to the nearer, and a tie to the even one") {
  int wrong = 0;
  for (uint32_t below = 0; below < 0x7c00; ++below) {
    const float middle = (half_magnitude(below) + half_magnitude(below + 1)) / 2;
    for (const uint32_t sign : {0U, 0x8000U}) {
      const auto rounded = [&](float value) {
        return clpeak_float_to_half(sign != 0 ? -value : value);
      };
      wrong += rounded(std::nextafter(middle, 0.0F)) != (sign | below);
      wrong += rounded(middle) != (sign | (below + below % 2));
      wrong += rounded(std::nextafter(middle, 1e9F)) != (sign | (below + 1));
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("floats beyond a half's range become infinite or zero, and a NaN stays one") {
  using Limits = std::numeric_limits<float>;
  CHECK(clpeak_float_to_half(Limits::max()) == 0x7c00);
  CHECK(clpeak_float_to_half(-1e5F) == 0xfc00);
  CHECK(clpeak_float_to_half(Limits::denorm_min()) == 0);
  CHECK(clpeak_float_to_half(-1e-10F) == 0x8000);
  CHECK(clpeak_float_to_half(std::bit_cast<float>(0x7f800001U)) == 0x7e00);
}
