#pragma once

#include "support/public_api.hpp"

namespace clpeak::test {

// A context whose "cpu" is the device of scripted_worker.cpp.
inline Context scripted(const char* script, clpeak_context_options options = {}) {
  set_variable("CLPEAK_TEST_SCRIPT", script);
  options.worker_path = CLPEAK_SCRIPTED_WORKER;
  return Context(options);
}

}  // namespace clpeak::test
