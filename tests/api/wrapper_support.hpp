// For the tests of the C++ wrapper, which stay out of clpeak::test as that has a Context too.
#pragma once

#include <clpeak/clpeak.hpp>
#include <cstdlib>
#include <filesystem>

#include "support/checks.hpp"
#include "support/system.hpp"

namespace wrapper_test {

using namespace clpeak;
using namespace std::chrono_literals;

// A context whose "cpu" is the device of scripted_worker.cpp.
inline Context scripted(const char* script, ContextOptions options = {}) {
  test::set_variable("CLPEAK_TEST_SCRIPT", script);
  options.worker_path = CLPEAK_SCRIPTED_WORKER;
  return Context(options);
}

template <class Body>
Error error_of(const Body& body) {
  try {
    body();
  } catch (const Error& error) {
    return error;
  }
  return {Status::ok, "nothing was thrown"};
}

// Its own type, derived from nothing, shows that an exception arrives unchanged.
struct Thrown {
  int number;
};

template <class Body>
int number_thrown_by(const Body& body) {
  try {
    body();
  } catch (const Thrown& thrown) {
    return thrown.number;
  }
  return 0;
}

struct Folder {
  Folder() { REQUIRE(mkdtemp(path.data()) != nullptr); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path); }

  std::string path = std::filesystem::temp_directory_path() / "clpeak-wrapper-XXXXXX";
};

}  // namespace wrapper_test
