// The instructions that AVX2 and AVX-512 share, at the width that each file compiles them for.
#pragma once

#include "cpu/loops.hpp"

namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces): see loops.hpp

template <uint32_t VectorBytes, uint32_t Chains>
struct Avx {
  static constexpr uint32_t vector_bytes = VectorBytes;
  static constexpr uint32_t chains = Chains;
  static constexpr bool has_streaming_stores = true;

  // Volatile assembly keeps the order as written; GCC runs intrinsics' chains one after another.
  template <class Vector>
  static Vector multiply_add(Vector x, Vector factor, Vector addend) {
    if constexpr (sizeof x[0] == sizeof(float)) {
      __asm__ volatile("vfmadd213ps %2, %1, %0" : "+v"(x) : "v"(factor), "v"(addend));
    } else {
      __asm__ volatile("vfmadd213pd %2, %1, %0" : "+v"(x) : "v"(factor), "v"(addend));
    }
    return x;
  }

  template <class Words>
  static void stream(Words* to, Words value) {
    __asm__ volatile("vmovntdq %1, %0" : "=m"(*to) : "v"(value));
  }

  static void fence() { __asm__ volatile("sfence" : : : "memory"); }
};

}  // namespace
}  // namespace clpeak::cpu
