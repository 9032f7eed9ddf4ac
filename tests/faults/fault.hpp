// The one way in which a test driver misbehaves, as its environment says.
#pragma once

#include <sys/resource.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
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

}  // namespace clpeak::fault
