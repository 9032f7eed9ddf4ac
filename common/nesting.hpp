// The limit on nesting in whatever is parsed. A tree is walked and freed by recursion.
#pragma once

#include <string_view>

namespace clpeak {

inline constexpr int deepest_nesting = 32;

// For JSON that has yet to be parsed. It may err only beyond a place where a parser stops.
inline bool is_nested_too_deep(std::string_view json) {
  int depth = 0;
  bool is_in_text = false;
  for (size_t at = 0; at < json.size() && depth >= 0 && depth <= deepest_nesting; ++at) {
    const char letter = json[at];
    if (letter == '"') {
      is_in_text = !is_in_text;
    } else if (is_in_text) {
      at += letter == '\\' ? 1 : 0;
    } else if (letter == '[' || letter == '{') {
      ++depth;
    } else if (letter == ']' || letter == '}') {
      --depth;
    }
  }
  return depth > deepest_nesting;
}

}  // namespace clpeak
