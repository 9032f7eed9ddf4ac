/* Conversions between float and IEEE 754's 16-bit format, for C99 and C++. They need no library,
 * and do not depend on the floating-point mode. */
#ifndef CLPEAK_HALF_H
#define CLPEAK_HALF_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <stdint.h>
#include <string.h>

/* Rounds to the nearest, and a tie to the even one. A NaN keeps its sign and its payload's top. */
static inline uint16_t clpeak_float_to_half(float value) {
  uint32_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  const uint32_t sign = (bits >> 16) & 0x8000U;
  const uint32_t exponent = (bits >> 23) & 0xffU;
  const uint32_t fraction = bits & 0x7fffffU;
  uint32_t magnitude = 0;
  if (exponent == 0xffU && fraction != 0) {
    magnitude = 0x7c00U | (fraction >> 13 != 0 ? fraction >> 13 : 0x200U);
  } else if (exponent > 127 + 15) {
    magnitude = 0x7c00U;
  } else if (exponent >= 127 - 25) {
    const uint32_t smallest_normal = 127 - 14;
    const uint32_t significand = fraction | 0x800000U;
    const uint32_t dropped = exponent < smallest_normal ? 13 + smallest_normal - exponent : 13;
    const uint32_t is_odd = (significand >> dropped) & 1U;
    /* The leading bit, and a carry out of the fraction, each add one to the exponent. */
    magnitude = (exponent < smallest_normal ? 0 : (exponent - smallest_normal) << 10) +
                ((significand + (1U << (dropped - 1)) - 1 + is_odd) >> dropped);
  }
  return (sign | magnitude) & 0xffffU;
}

/* Exact. */
static inline float clpeak_half_to_float(uint16_t half) {
  uint32_t exponent = (half >> 10) & 0x1fU;
  uint32_t fraction = half & 0x3ffU;
  if (exponent == 0x1fU) {
    exponent = 0xffU;
  } else if (exponent != 0) {
    exponent += 127 - 15;
  } else if (fraction != 0) {
    for (exponent = 127 - 14; fraction < 0x400U; fraction <<= 1) {
      --exponent;
    }
  }
  const uint32_t bits = (half & 0x8000U) << 16 | exponent << 23 | (fraction & 0x3ffU) << 13;
  float value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}
/* NOLINTEND(modernize-*) */

#endif
