#pragma once

#include <cmath>
#include <set>
#include <span>

#include "specs/element.hpp"

namespace clpeak::test {

// Zeroes and repeated values draw less power, so a card clocks higher than on real work.
inline bool is_random_and_not_zero(Element element, std::span<const uint32_t> words) {
  const uint64_t count = words.size() * 32 / bits_of(element);
  std::set<double> values;
  uint64_t repeats = 0;
  double previous = 0;
  for (uint64_t index = 0; index < count; ++index) {
    const double value = decode(element, get_element(words, element, index));
    if (value == 0 || !std::isfinite(value)) {
      return false;
    }
    if (values.size() < 14) {  // all that fp4 has
      values.insert(value);
    }
    repeats += value == previous ? 1 : 0;
    previous = value;
  }
  return values.size() == 14 && repeats < count / 4;
}

}  // namespace clpeak::test
