#include <immintrin.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/x86_64/aes_rounds.hpp"

namespace clpeak::cpu {
namespace {

struct Vaes256 {
  using Vector [[gnu::vector_size(32)]] = uint64_t;
  static Vector round(Vector block, Vector key) {
    return Vector(_mm256_aesenc_epi128(__m256i(block), __m256i(key)));
  }
  static Vector last_round(Vector block, Vector key) {
    return Vector(_mm256_aesenclast_epi128(__m256i(block), __m256i(key)));
  }
};

}  // namespace

constinit const ByteKernel vaes_aes128{ByteTest::aes128, Isa::vaes, "ecb",
                                       encrypt_in_place<AesRounds<Vaes256>>};

}  // namespace clpeak::cpu
