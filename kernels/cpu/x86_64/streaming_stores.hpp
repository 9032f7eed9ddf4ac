#pragma once

namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces): see kernel_table.hpp

struct StreamingStores {
  template <class Words>
  static void stream(Words* to, Words value) {
    if constexpr (sizeof value == 16) {
      __asm__ volatile("movntdq %1, %0" : "=m"(*to) : "x"(value));
    } else {
      __asm__ volatile("vmovntdq %1, %0" : "=m"(*to) : "x"(value));
    }
  }

  static void fence() { __asm__ volatile("sfence" : : : "memory"); }
};

}  // namespace
}  // namespace clpeak::cpu
