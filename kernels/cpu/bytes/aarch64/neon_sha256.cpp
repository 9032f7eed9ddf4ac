#include <arm_neon.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/sha2_loop.hpp"

namespace clpeak::cpu {
namespace {

class NeonSha256State {
 public:
  explicit NeonSha256State(const uint32_t* words)
      : abcd_(vld1q_u32(words)), efgh_(vld1q_u32(words + 4)) {}

  void read(uint32_t* words) const {
    vst1q_u32(words, abcd_);
    vst1q_u32(words + 4, efgh_);
  }

  [[gnu::always_inline]] void compress(const uint8_t* block) {
    uint32x4_t abcd = abcd_;
    uint32x4_t efgh = efgh_;
    uint32x4_t schedule[4];
#pragma GCC unroll 4
    for (size_t group = 0; group < 4; ++group) {
      schedule[group] = vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(block + 16 * group)));
    }
#pragma GCC unroll 16
    for (size_t group = 0; group < 16; ++group) {
      uint32x4_t& words = schedule[group % 4];
      four_rounds(abcd, efgh, vaddq_u32(words, vld1q_u32(Sha256::round_constants + 4 * group)));
      if (group < 12) {
        words = vsha256su1q_u32(vsha256su0q_u32(words, schedule[(group + 1) % 4]),
                                schedule[(group + 2) % 4], schedule[(group + 3) % 4]);
      }
      // Keeps the schedule between the rounds, or GCC runs it early and copies registers.
      __asm__ volatile("" : "+w"(words));
    }
    abcd_ = vaddq_u32(abcd_, abcd);
    efgh_ = vaddq_u32(efgh_, efgh);
  }

 private:
  // Both halves stay in their registers, as cores forward that operand fastest; a compiler is as
  // likely to give sha256h the copy.
  static void four_rounds(uint32x4_t& abcd, uint32x4_t& efgh, uint32x4_t addends) {
    uint32x4_t old_abcd;
    __asm__ volatile("mov %2.16b, %0.16b\n\tsha256h %q0, %q1, %3.4s\n\tsha256h2 %q1, %q2, %3.4s"
                     : "+&w"(abcd), "+&w"(efgh), "=&w"(old_abcd)
                     : "w"(addends));
  }

  uint32x4_t abcd_;
  uint32x4_t efgh_;
};

}  // namespace

constinit const ByteKernel neon_sha256{ByteTest::sha256, Isa::neon_sha256, "one_stream",
                                       hash_stream<Sha256, NeonSha256State>};

}  // namespace clpeak::cpu
