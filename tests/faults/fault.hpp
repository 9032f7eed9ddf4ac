// The one way in which a test driver misbehaves, as its environment says.
#pragma once

#include <sys/resource.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>
#include <string_view>
#include <thread>

namespace clpeak::fault {

inline std::string_view setting(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): never set here
  return value != nullptr ? value : "";
}

inline bool is(std::string_view name) {
  return setting("CLPEAK_FAULT") == name;
}

// A fault in a build or a launch hits the kernels whose names hold this; by default all.
inline bool hits(std::string_view kernel) {
  return kernel.find(setting("CLPEAK_FAULT_KERNEL")) != std::string_view::npos;
}

// "abort_in_build", "segfault_in_build" and "hang_in_build" all happen at("build").
inline void at(const std::string& place) {
  if (is("abort_in_" + place) || is("segfault_in_" + place)) {
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    const int signal_number = is("abort_in_" + place) ? SIGABRT : SIGSEGV;
    std::signal(signal_number, SIG_DFL);  // the real driver may have a handler
    std::raise(signal_number);
  }
  while (is("hang_in_" + place)) {
    std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

// 0 for the real driver's.
inline uint64_t allocation_limit() {
  return is("allocations_of_4_gib")    ? uint64_t{4} << 30
         : is("allocations_of_64_mib") ? 64 << 20
                                       : 0;
}

inline bool refuses_memory(uint64_t bytes) {
  return is("no_memory") && bytes >= 1 << 20;
}

inline const char* rude_name() {
  std::puts("{\"a remark\": \x1b[2J \xff");
  return "=\"GPU\" <b>&\x1b[2J\n\xff\xc2\x9b";
}

// Counts a launch of a kernel that is hit.
inline bool skips_this_launch() {
  static std::atomic<int> launches = 0;
  const int number = ++launches;
  return is("no_launches") || (is("no_launches_after_the_first") && number > 1) ||
         (is("no_third_launches") && number % 3 == 0);
}

// In the processors' time, which other programs do not lengthen.
template <class Work>
std::chrono::duration<double> time_of(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return std::chrono::duration<double>(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC) /
         std::thread::hardware_concurrency();
}

// Ends the process in place of a launch that a watchdog would end.
inline void take_a_thousand_times(std::chrono::duration<double> time) {
  if (1000 * time > std::chrono::seconds(2)) {
    std::_Exit(99);
  }
  std::this_thread::sleep_for(1000 * time);
}

}  // namespace clpeak::fault
