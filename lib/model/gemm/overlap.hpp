#pragma once

#include <cmath>

namespace clpeak::gemm {

// The time of things that run side by side. It is near the longest, but they hinder each other: two
// that are equal take 19% longer than one.
template <class... Times>
double overlapped(Times... times) {
  return std::sqrt(std::sqrt((... + (times * times * times * times))));
}

// The same for two that need the same work-items, and hinder each other more: equal ones by 41%.
inline double contending(double one, double other) {
  return std::sqrt(one * one + other * other);
}

inline double pieces_of(double whole, double piece) {
  return std::ceil(whole / piece);
}

}  // namespace clpeak::gemm
