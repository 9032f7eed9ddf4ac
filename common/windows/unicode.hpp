// Between our UTF-8 and the UTF-16 of Windows's wide API. What is no character becomes U+FFFD.
#pragma once

#include <windows.h>

#include <string>
#include <string_view>

namespace clpeak {

inline std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

inline std::string narrow(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                  text.data(), static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

// For the calls that fill a buffer and give the text's length, or no less than the buffer's size
// if that was too small. Empty if the call fails.
template <class Fill>
std::wstring wide_text_from(const Fill& fill) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
    if (const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
        length < text.size()) {
      text.resize(length);
      return text;
    }
  }
}

// Of the environment; empty if it is not set.
inline std::string windows_variable(const char* name) {
  return narrow(wide_text_from([wide = widen(name)](wchar_t* text, DWORD size) {
    return GetEnvironmentVariableW(wide.c_str(), text, size);
  }));
}

inline std::string windows_host_name() {
  return narrow(wide_text_from([](wchar_t* text, DWORD size) {
    const bool is_known = GetComputerNameExW(ComputerNameDnsHostname, text, &size) != 0;
    return is_known || GetLastError() == ERROR_MORE_DATA ? size : 0;
  }));
}

}  // namespace clpeak
