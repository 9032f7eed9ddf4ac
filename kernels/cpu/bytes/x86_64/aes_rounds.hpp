// The order of AES's rounds on x86.
#pragma once

#include "cpu/bytes/aes_loop.hpp"

namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

// Instructions has `round(block, key)` and `last_round(block, key)` on its Vector.
template <class Instructions>
struct AesRounds {
  using Vector = typename Instructions::Vector;
  // Two units with a latency of four.
  static constexpr size_t in_flight = 8;

  [[gnu::always_inline]] static void encrypt(Vector (&blocks)[in_flight], const Vector* keys) {
#pragma GCC unroll 11
    for (size_t round = 0; round < 11; ++round) {
#pragma GCC unroll 8
      for (Vector& block : blocks) {
        Vector next = round == 0   ? block ^ keys[round]
                      : round < 10 ? Instructions::round(block, keys[round])
                                   : Instructions::last_round(block, keys[round]);
        __asm__ volatile("" : "+x"(next));  // keeps the blocks interleaved
        block = next;
      }
    }
  }
};

}  // namespace
}  // namespace clpeak::cpu
