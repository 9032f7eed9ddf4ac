#include "os/host.hpp"

#include "core/text.hpp"
#include "os/windows/handles.hpp"

namespace clpeak::os {
namespace {

// Summed over the CPUs of the caller's group.
struct CpuTicks {
  uint64_t idle = 0;
  uint64_t all = 0;
};

CpuTicks cpu_ticks() {
  FILETIME idle{};
  FILETIME kernel{};  // which includes the idle time
  FILETIME user{};
  GetSystemTimes(&idle, &kernel, &user);
  return {ticks_in(idle), ticks_in(kernel) + ticks_in(user)};
}

}  // namespace

std::string host_name() {
  return windows_host_name();
}

std::string system_name() {
  return "Windows";
}

std::string machine_name() {
  return "x86_64";
}

// GetVersionEx would give the version that the host's manifest asks for.
std::string kernel_release() {
  RTL_OSVERSIONINFOW version{.dwOSVersionInfoSize = sizeof version};
  if (auto* get =
          system_function<LONG WINAPI(RTL_OSVERSIONINFOW*)>(L"ntdll.dll", "RtlGetVersion")) {
    get(&version);
  }
  return concat(version.dwMajorVersion, '.', version.dwMinorVersion, '.', version.dwBuildNumber);
}

uint64_t physical_memory_bytes() {
  MEMORYSTATUSEX memory{.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  return memory.ullTotalPhys;
}

uint64_t page_bytes() {
  SYSTEM_INFO system{};
  GetSystemInfo(&system);
  return system.dwPageSize;
}

uint32_t online_cpus() {
  return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

uint64_t process_id() {
  return GetCurrentProcessId();
}

bool machine_is_busy() {
  const CpuTicks before = cpu_ticks();
  Sleep(20);  // longer than the clock's tick, at which the counts move
  const CpuTicks after = cpu_ticks();
  return after.all > before.all && 2 * (after.idle - before.idle) <= after.all - before.all;
}

Seconds time_kept_from_cpu() noexcept {
  return 0s;
}

std::map<std::string, Seconds> times_kept_from_cpus() {
  return {};
}

}  // namespace clpeak::os
