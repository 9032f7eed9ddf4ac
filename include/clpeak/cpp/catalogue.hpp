// What this library is, and which tests it has.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "enums.hpp"
#include "text.hpp"

namespace clpeak {
inline namespace cpp_v1 {

inline std::string version() {
  return clpeak_version();
}

struct Test {
  std::string name{};
  std::string description{};
  Unit unit{};
  bool higher_is_better = false;
  std::uint32_t revision = 0;
  std::string explanation{};
};

inline bool test_is_selected(const std::string& selector, const std::string& name) {
  std::uint32_t selected = 0;
  detail::check(clpeak_test_is_selected(nullptr, detail::c_string(selector), detail::c_string(name),
                                        &selected));
  return selected != 0;
}

inline std::vector<Test> tests(const std::string& selector = {}) {
  std::vector<Test> selected;
  for (std::size_t index = 0; index < clpeak_test_count(); ++index) {
    const clpeak_test& entry = *clpeak_test_at(index);
    if (test_is_selected(selector, entry.name)) {
      selected.push_back({.name = entry.name,
                          .description = entry.description,
                          .unit = static_cast<Unit>(entry.unit),
                          .higher_is_better = entry.higher_is_better != 0,
                          .revision = entry.revision,
                          .explanation = entry.explanation});
    }
  }
  return selected;
}

inline Text tests_to_json(const std::string& selector = {}) {
  return Text::from(clpeak_tests_to_json, detail::c_string(selector));
}

}  // namespace cpp_v1
}  // namespace clpeak
