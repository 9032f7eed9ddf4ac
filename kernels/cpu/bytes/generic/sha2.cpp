#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/sha2_loop.hpp"

namespace clpeak::cpu {
namespace {

template <class Sha>
class PortableState {
 public:
  using Word = typename Sha::Word;

  explicit PortableState(const Word* words) { __builtin_memcpy(words_, words, sizeof words_); }
  void read(Word* words) const { __builtin_memcpy(words, words_, sizeof words_); }

  void compress(const uint8_t* block) {
    Word schedule[16];
    Word working[8];
#pragma GCC unroll 8
    for (size_t at = 0; at < 8; ++at) {
      working[at] = words_[at];
    }
    sixteen_rounds<true>(working, schedule, Sha::round_constants, block);
    // Rolled, so that the loop fits in the cache of decoded instructions.
#pragma GCC unroll 1
    for (size_t round = 16; round < Sha::rounds; round += 16) {
      sixteen_rounds<false>(working, schedule, Sha::round_constants + round, block);
    }
#pragma GCC unroll 8
    for (size_t at = 0; at < 8; ++at) {
      words_[at] += working[at];
    }
  }

 private:
  static Word load_big_endian(const uint8_t* from) {
    const auto word = load<Word>(from);
    if constexpr (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) {
      return word;
    } else if constexpr (sizeof word == 4) {
      return __builtin_bswap32(word);
    } else {
      return __builtin_bswap64(word);
    }
  }

  static Word rotate(Word x, int by) {
    return x >> by | x << (8 * sizeof x - by);
  }
  // Nesting them saves a copy where instructions have two operands.
  static Word two_rotations(Word x, const int* by) {
    return rotate(rotate(x, by[1] - by[0]) ^ x, by[0]);
  }
  static Word sum(Word x, const int* by) {
    return two_rotations(x, by) ^ rotate(x, by[2]);
  }
  static Word sigma(Word x, const int* by) {
    return two_rotations(x, by) ^ x >> by[2];
  }

  // The working words change names from round to round instead of moving.
  template <bool First>
  [[gnu::always_inline]] static void sixteen_rounds(Word* working, Word (&schedule)[16],
                                                    const Word* constants, const uint8_t* block) {
#pragma GCC unroll 16
    for (size_t round = 0; round < 16; ++round) {
      if constexpr (First) {
        schedule[round] = load_big_endian(block + round * sizeof(Word));
      } else {
        schedule[round] += sigma(schedule[(round + 1) % 16], Sha::sigma0) +
                           schedule[(round + 9) % 16] +
                           sigma(schedule[(round + 14) % 16], Sha::sigma1);
      }
      const Word a = working[(0 - round) % 8];
      const Word b = working[(1 - round) % 8];
      const Word c = working[(2 - round) % 8];
      Word& d = working[(3 - round) % 8];
      const Word e = working[(4 - round) % 8];
      const Word f = working[(5 - round) % 8];
      const Word g = working[(6 - round) % 8];
      Word& h = working[(7 - round) % 8];
      h += constants[round] + schedule[round] + (((f ^ g) & e) ^ g) + sum(e, Sha::sum1);
      d += h;
      h += (((a ^ b) & (b ^ c)) ^ b) + sum(a, Sha::sum0);
      // Keeps the schedule in memory and the rounds apart, or clang spills the working words.
      __asm__ volatile("" : "+r"(d), "+r"(h), "+m"(schedule));
    }
  }

  Word words_[8];
};

}  // namespace

constinit const ByteKernel portable_sha256{ByteTest::sha256, Isa::portable, "one_stream",
                                           hash_stream<Sha256, PortableState<Sha256>>};
constinit const ByteKernel portable_sha512{ByteTest::sha512, Isa::portable, "one_stream",
                                           hash_stream<Sha512, PortableState<Sha512>>};

}  // namespace clpeak::cpu
