#include "os/host.hpp"

#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <ctime>

namespace clpeak::os {
namespace {

utsname names() {
  utsname found{};
  uname(&found);
  return found;
}

}  // namespace

std::string host_name() {
  return names().nodename;
}
std::string system_name() {
  return names().sysname;
}
std::string machine_name() {
  return names().machine;
}

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

uint64_t physical_memory_bytes() {
  return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
}

uint64_t page_bytes() {
  return static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
}

uint32_t online_cpus() {
  return static_cast<uint32_t>(sysconf(_SC_NPROCESSORS_ONLN));
}

}  // namespace clpeak::os
