#pragma once

#include <sys/wait.h>

#include <cerrno>
#include <cstdlib>

#include "support/public_api.hpp"

namespace clpeak::test {

// A context whose "cpu" is the device of scripted_worker.cpp.
inline Context scripted(const char* script, clpeak_context_options options = {}) {
  setenv("CLPEAK_TEST_SCRIPT", script, 1);  // NOLINT(concurrency-mt-unsafe): no call is running
  options.worker_path = CLPEAK_SCRIPTED_WORKER;
  return Context(options);
}

// Neither a running one nor a zombie.
inline bool no_child_is_left() {
  return waitpid(-1, nullptr, WNOHANG) == -1 && errno == ECHILD;
}

}  // namespace clpeak::test
