// doctest, and the few helpers that every test program shares.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace clpeak::test {

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool any_contains(const std::vector<std::string>& texts, std::string_view part) {
  return std::ranges::any_of(texts, [&](const std::string& text) { return contains(text, part); });
}

// Relative alone: doctest's default also allows an absolute error.
inline doctest::Approx about(double value, double tolerance = 1e-6) {
  return doctest::Approx(value).epsilon(tolerance).scale(0);
}

inline std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): only tests set them
  return value == nullptr ? "" : value;
}

}  // namespace clpeak::test
