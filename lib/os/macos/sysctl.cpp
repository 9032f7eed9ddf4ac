#include "os/macos/sysctl.hpp"

#include <sys/sysctl.h>

#include <array>

namespace clpeak::os {

// Some are 32 bits wide. Every Mac is little-endian, so those fill the low half.
uint64_t sysctl_number(const std::string& name) {
  uint64_t value = 0;
  size_t bytes = sizeof value;
  return sysctlbyname(name.c_str(), &value, &bytes, nullptr, 0) == 0 ? value : 0;
}

std::string sysctl_text(const char* name) {
  std::array<char, 256> text{};
  size_t bytes = text.size() - 1;
  return sysctlbyname(name, text.data(), &bytes, nullptr, 0) == 0 ? text.data() : "";
}

}  // namespace clpeak::os
