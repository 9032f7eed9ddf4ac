#include "os/host.hpp"

#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <ctime>

#include "core/text.hpp"
#include "core/units.hpp"
#include "os/files.hpp"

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

std::string kernel_release() {
  return names().release;
}

double seconds_since_1970() {
  return Seconds(std::chrono::system_clock::now().time_since_epoch()).count();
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

uint64_t process_id() {
  return static_cast<uint64_t>(getpid());
}

bool machine_is_busy() {
  // The fourth word is "running/all", and the caller is one of those running.
  const std::vector<std::string> words = split(read_file("/proc/loadavg").value_or(""), ' ');
  const auto running =
      words.size() > 3 ? parse_unsigned(words[3].substr(0, words[3].find('/'))) : std::nullopt;
  return running > 1U && 2 * (*running - 1) >= online_cpus();
}

}  // namespace clpeak::os
