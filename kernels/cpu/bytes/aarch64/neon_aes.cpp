#include "cpu/bytes/aes_loop.hpp"
#include "cpu/bytes/entry_points.hpp"

namespace clpeak::cpu {
namespace {

struct NeonAes {
  using Vector [[gnu::vector_size(16)]] = uint64_t;
  // Four units with a latency of three need twelve; sixteen and the keys fit in 32 registers.
  static constexpr size_t in_flight = 16;

  [[gnu::always_inline]] static void encrypt(Vector (&blocks)[in_flight], const Vector* keys) {
#pragma GCC unroll 9
    for (size_t round = 0; round < 9; ++round) {
#pragma GCC unroll 16
      for (Vector& block : blocks) {
        block = full_round(block, keys[round]);
      }
    }
#pragma GCC unroll 16
    for (Vector& block : blocks) {
      block = last_round(block, keys[9]) ^ keys[10];
    }
  }

  // Cores fuse the two only when they are adjacent and write the same register.
  static Vector full_round(Vector block, Vector key) {
    __asm__ volatile("aese %0.16b, %1.16b\n\taesmc %0.16b, %0.16b" : "+w"(block) : "w"(key));
    return block;
  }

  static Vector last_round(Vector block, Vector key) {
    __asm__ volatile("aese %0.16b, %1.16b" : "+w"(block) : "w"(key));
    return block;
  }
};

}  // namespace

constinit const ByteKernel neon_aes128{ByteTest::aes128, Isa::neon_aes, "ecb",
                                       encrypt_in_place<NeonAes>};

}  // namespace clpeak::cpu
