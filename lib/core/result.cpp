#include "core/result.hpp"

#include <array>

namespace clpeak {
namespace {

template <class Enum, size_t Count>
const char* look_up(const std::array<const char*, Count>& names, Enum value) {
  const auto index = static_cast<size_t>(value);
  return index < Count ? names[index] : "";
}

}  // namespace

const char* name_of(ResultStatus status) {
  return look_up(std::array{"ok", "unsupported", "skipped", "error"}, status);
}

const char* name_of(Cause cause) {
  return look_up(std::array{"", "wrong_answer", "build", "out_of_memory", "timeout", "crash",
                            "device_lost", "driver"},
                 cause);
}

}  // namespace clpeak
