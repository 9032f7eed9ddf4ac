// Loads and stores for the byte kernels. Like the loops that use them, they have internal linkage
// and call nothing from a library, so the file of each instruction set keeps its own copy.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

template <class Value>
Value load(const uint8_t* from) {
  Value value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

template <class Value>
void store(uint8_t* to, Value value) {
  __builtin_memcpy(to, &value, sizeof value);
}

// The same 16 bytes in every 128-bit lane.
template <class Vector>
Vector load_repeated(const uint8_t* from) {
  uint8_t bytes[sizeof(Vector)];
#pragma GCC unroll 4
  for (size_t lane = 0; lane < sizeof bytes; lane += 16) {
    __builtin_memcpy(bytes + lane, from, 16);
  }
  return load<Vector>(bytes);
}

// The compiler must assume that the buffer has changed, so it cannot reuse an earlier pass.
[[gnu::always_inline]] inline void begin_pass(const uint8_t* data) {
  __asm__ volatile("" : : "r"(data) : "memory");
}

}  // namespace
}  // namespace clpeak::cpu
