#include <immintrin.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/sha2_loop.hpp"

namespace clpeak::cpu {
namespace {

class ShaNiState {
 public:
  explicit ShaNiState(const uint32_t* words)
      : abef_(_mm_set_epi32(words[0], words[1], words[4], words[5])),
        cdgh_(_mm_set_epi32(words[2], words[3], words[6], words[7])) {}

  void read(uint32_t* words) const {
    auto* halves = reinterpret_cast<uint8_t*>(words);
    store(halves, _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh_, abef_), 0x1b));
    store(halves + 16, _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh_, abef_), 0x1b));
  }

  [[gnu::always_inline]] void compress(const uint8_t* block) {
    const __m128i big_endian = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);
    const auto* constants = reinterpret_cast<const __m128i*>(Sha256::round_constants);
    __m128i abef = abef_;
    __m128i cdgh = cdgh_;
    __m128i schedule[4];
#pragma GCC unroll 4
    for (size_t group = 0; group < 4; ++group) {
      schedule[group] = _mm_shuffle_epi8(load<__m128i>(block + 16 * group), big_endian);
    }
#pragma GCC unroll 16
    for (size_t group = 0; group < 16; ++group) {
      __m128i& words = schedule[group % 4];
      const __m128i addends = _mm_add_epi32(words, constants[group]);
      cdgh = _mm_sha256rnds2_epu32(cdgh, abef, addends);
      abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_shuffle_epi32(addends, 0x0e));
      if (group < 12) {
        const __m128i newest = schedule[(group + 3) % 4];
        words = _mm_sha256msg1_epu32(words, schedule[(group + 1) % 4]);
        words = _mm_add_epi32(words, _mm_alignr_epi8(newest, schedule[(group + 2) % 4], 4));
        words = _mm_sha256msg2_epu32(words, newest);
      }
      // Keeps the schedule between the rounds, which would otherwise wait for all of it.
      __asm__ volatile("" : "+x"(abef), "+x"(words));
    }
    abef_ = _mm_add_epi32(abef_, abef);
    cdgh_ = _mm_add_epi32(cdgh_, cdgh);
  }

 private:
  __m128i abef_;
  __m128i cdgh_;
};

}  // namespace

constinit const ByteKernel sha_ni_sha256{ByteTest::sha256, Isa::sha_ni, "one_stream",
                                         hash_stream<Sha256, ShaNiState>};

}  // namespace clpeak::cpu
