#include <arm_neon.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/sha2_loop.hpp"

namespace clpeak::cpu {
namespace {

class NeonSha512State {
 public:
  explicit NeonSha512State(const uint64_t* words)
      : ab_(vld1q_u64(words)),
        cd_(vld1q_u64(words + 2)),
        ef_(vld1q_u64(words + 4)),
        gh_(vld1q_u64(words + 6)) {}

  void read(uint64_t* words) const {
    vst1q_u64(words, ab_);
    vst1q_u64(words + 2, cd_);
    vst1q_u64(words + 4, ef_);
    vst1q_u64(words + 6, gh_);
  }

  [[gnu::always_inline]] void compress(const uint8_t* block) {
    const uint64_t* constants = Sha512::round_constants;
    __asm__ volatile("" : "+r"(constants));  // forty hoisted constants would only be spilled
    NeonSha512State working = *this;
    uint64x2_t schedule[8];
#pragma GCC unroll 8
    for (size_t pair = 0; pair < 8; ++pair) {
      schedule[pair] = vreinterpretq_u64_u8(vrev64q_u8(vld1q_u8(block + 16 * pair)));
    }
#pragma GCC unroll 40
    for (size_t pair = 0; pair < 40; ++pair) {
      uint64x2_t& words = schedule[pair % 8];
      working.two_rounds(vaddq_u64(words, vld1q_u64(constants + 2 * pair)));
      if (pair < 32) {
        words = vsha512su1q_u64(vsha512su0q_u64(words, schedule[(pair + 1) % 8]),
                                schedule[(pair + 7) % 8],
                                vextq_u64(schedule[(pair + 4) % 8], schedule[(pair + 5) % 8], 1));
      }
      // Keeps the schedule between the rounds, and so in registers.
      __asm__ volatile("" : "+w"(working.ab_), "+w"(words));
    }
    ab_ = vaddq_u64(ab_, working.ab_);
    cd_ = vaddq_u64(cd_, working.cd_);
    ef_ = vaddq_u64(ef_, working.ef_);
    gh_ = vaddq_u64(gh_, working.gh_);
  }

 private:
  [[gnu::always_inline]] void two_rounds(uint64x2_t addends) {
    const uint64x2_t sums = vsha512hq_u64(vaddq_u64(gh_, vextq_u64(addends, addends, 1)),
                                          vextq_u64(ef_, gh_, 1), vextq_u64(cd_, ef_, 1));
    const uint64x2_t next_ab = vsha512h2q_u64(sums, cd_, ab_);
    gh_ = ef_;
    ef_ = vaddq_u64(cd_, sums);
    cd_ = ab_;
    ab_ = next_ab;
  }

  uint64x2_t ab_;
  uint64x2_t cd_;
  uint64x2_t ef_;
  uint64x2_t gh_;
};

}  // namespace

constinit const ByteKernel neon_sha512{ByteTest::sha512, Isa::neon_sha512, "one_stream",
                                       hash_stream<Sha512, NeonSha512State>};

}  // namespace clpeak::cpu
