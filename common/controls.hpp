// Control characters in someone else's text, which could steer a terminal or break a file.
#pragma once

#include <string>
#include <string_view>

namespace clpeak {

// Puts `replacement(code point)` in place of each: C0, DEL and, in UTF-8, C1.
template <class Replacement>
std::string replace_controls(std::string_view text, const Replacement& replacement) {
  std::string safe;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_c1 = byte >= 0x80 && byte < 0xa0 && safe.ends_with('\xc2');
    if (is_c1) {
      safe.pop_back();
    }
    if (byte < 0x20 || byte == 0x7f || is_c1) {
      safe += replacement(char32_t{byte});
    } else {
      safe += letter;
    }
  }
  return safe;
}

}  // namespace clpeak
