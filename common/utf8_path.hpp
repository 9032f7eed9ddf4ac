// std::filesystem may read a plain string in Windows's code page, and ours are UTF-8.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace clpeak {

inline std::filesystem::path to_path(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

inline std::string from_path(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace clpeak
