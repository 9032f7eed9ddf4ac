#include "os/host.hpp"

#include <sys/utsname.h>
#include <unistd.h>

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
  const std::string name = names().machine;
  return name == "arm64" ? "aarch64" : name;  // as Linux has it, so that runs compare
}

std::string kernel_release() {
  return names().release;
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

}  // namespace clpeak::os
