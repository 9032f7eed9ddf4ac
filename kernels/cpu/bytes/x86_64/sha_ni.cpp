#include <immintrin.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/sha2_loop.hpp"

namespace clpeak::cpu {
namespace {

// One block on its way through the rounds.
class Compression {
 public:
  [[gnu::always_inline]] Compression(__m128i abef, __m128i cdgh, const uint8_t* block)
      : abef_(abef), cdgh_(cdgh) {
    const __m128i big_endian = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);
#pragma GCC unroll 4
    for (size_t group = 0; group < 4; ++group) {
      schedule_[group] = _mm_shuffle_epi8(load<__m128i>(block + 16 * group), big_endian);
    }
  }

  [[gnu::always_inline]] void four_rounds(size_t group) {
    const auto* constants = reinterpret_cast<const __m128i*>(Sha256::round_constants);
    __m128i& words = schedule_[group % 4];
    const __m128i addends = _mm_add_epi32(words, constants[group]);
    cdgh_ = _mm_sha256rnds2_epu32(cdgh_, abef_, addends);
    abef_ = _mm_sha256rnds2_epu32(abef_, cdgh_, _mm_shuffle_epi32(addends, 0x0e));
    if (group < 12) {
      const __m128i newest = schedule_[(group + 3) % 4];
      words = _mm_sha256msg1_epu32(words, schedule_[(group + 1) % 4]);
      words = _mm_add_epi32(words, _mm_alignr_epi8(newest, schedule_[(group + 2) % 4], 4));
      words = _mm_sha256msg2_epu32(words, newest);
    }
    // Keeps the schedule between the rounds, which would otherwise wait for all of it.
    __asm__ volatile("" : "+x"(abef_), "+x"(words));
  }

  __m128i abef() const {
    return abef_;
  }
  __m128i cdgh() const {
    return cdgh_;
  }

 private:
  __m128i abef_;
  __m128i cdgh_;
  __m128i schedule_[4];
};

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
    Compression compression(abef_, cdgh_, block);
#pragma GCC unroll 16
    for (size_t group = 0; group < 16; ++group) {
      compression.four_rounds(group);
    }
    add(compression);
  }

  // Each message's rounds run while the other's wait for their results.
  [[gnu::always_inline]] void compress_beside(const uint8_t* block, ShaNiState& other,
                                              const uint8_t* others_block) {
    Compression ours(abef_, cdgh_, block);
    Compression theirs(other.abef_, other.cdgh_, others_block);
#pragma GCC unroll 16
    for (size_t group = 0; group < 16; ++group) {
      ours.four_rounds(group);
      theirs.four_rounds(group);
    }
    add(ours);
    other.add(theirs);
  }

 private:
  void add(const Compression& done) {
    abef_ = _mm_add_epi32(abef_, done.abef());
    cdgh_ = _mm_add_epi32(cdgh_, done.cdgh());
  }

  __m128i abef_;
  __m128i cdgh_;
};

void hash_two_streams(uint8_t* data, size_t bytes, uint64_t passes, uint8_t* answer) {
  ShaNiState first(Sha256::initial);
  ShaNiState second(Sha256::initial);
  const size_t half = bytes / 2;
  for (; passes != 0; --passes) {
    begin_pass(data);
    for (const uint8_t* block = data; block != data + half; block += Sha256::block_bytes) {
      first.compress_beside(block, second, block + half);
    }
  }
  write_digest<Sha256>(first, answer);
  write_digest<Sha256>(second, answer + sizeof Sha256::initial);
}

}  // namespace

constinit const ByteKernel sha_ni_sha256_one_stream{ByteTest::sha256, Isa::sha_ni, "one_stream",
                                                    hash_stream<Sha256, ShaNiState>};
constinit const ByteKernel sha_ni_sha256_two_streams{ByteTest::sha256, Isa::sha_ni, "two_streams",
                                                     hash_two_streams, 2};

}  // namespace clpeak::cpu
