// The one exception type, and the checks on the way into and out of the C API.
#pragma once

#include <clpeak/clpeak.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace clpeak {
inline namespace cpp_v1 {

enum class Status : clpeak_status {
  ok = CLPEAK_OK,
  cancelled = CLPEAK_CANCELLED,
  invalid_argument = CLPEAK_ERROR_INVALID_ARGUMENT,
  unknown_test = CLPEAK_ERROR_UNKNOWN_TEST,
  bad_selector = CLPEAK_ERROR_BAD_SELECTOR,
  no_device = CLPEAK_ERROR_NO_DEVICE,
  out_of_memory = CLPEAK_ERROR_OUT_OF_MEMORY,
  io = CLPEAK_ERROR_IO,
  worker = CLPEAK_ERROR_WORKER,
  internal = CLPEAK_ERROR_INTERNAL,
  not_cached = CLPEAK_ERROR_NOT_CACHED,
  not_measured = CLPEAK_ERROR_NOT_MEASURED,
  bad_file = CLPEAK_ERROR_BAD_FILE,
  nothing_in_common = CLPEAK_ERROR_NOTHING_IN_COMMON,
  busy = CLPEAK_ERROR_BUSY,
  unsupported = CLPEAK_ERROR_UNSUPPORTED
};

inline std::string to_string(Status status) {
  return clpeak_status_string(static_cast<clpeak_status>(status));
}

class Error : public std::runtime_error {
 public:
  Error(Status status, const char* message) : std::runtime_error(message), status_(status) {}

  Status status() const noexcept { return status_; }

 private:
  Status status_;
};

namespace detail {

inline void check(clpeak_status status, const clpeak_context* context = nullptr) {
  if (status != CLPEAK_OK) {
    throw Error(static_cast<Status>(status), clpeak_context_error(context));
  }
}

// Calls a C function that takes a context, `arguments` and the place for its output.
template <class Object, class Function, class... Arguments>
std::shared_ptr<const Object> made_by(void (*destroy)(Object*), Function function,
                                      Arguments... arguments) {
  Object* made = nullptr;
  check(function(nullptr, arguments..., &made));
  return std::shared_ptr<Object>(made, destroy);
}

// C would read up to the first null, and so act on another file or device than was named.
inline const char* c_string(const std::string& text) {
  if (text.find('\0') != std::string::npos) {
    throw Error(Status::invalid_argument, "a string has a null character in it");
  }
  return text.c_str();
}

inline std::vector<const char*> c_strings(const std::vector<std::string>& texts) {
  std::vector<const char*> list;
  list.reserve(texts.size());
  for (const std::string& text : texts) {
    list.push_back(c_string(text));
  }
  return list;
}

}  // namespace detail
}  // namespace cpp_v1
}  // namespace clpeak
