#pragma once

#include <chrono>

namespace clpeak {
inline namespace cpp_v1 {

// Every std::chrono duration converts to it.
using Seconds = std::chrono::duration<double>;

}  // namespace cpp_v1
}  // namespace clpeak
