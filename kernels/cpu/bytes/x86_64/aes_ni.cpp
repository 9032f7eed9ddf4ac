#include <wmmintrin.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/x86_64/aes_rounds.hpp"

namespace clpeak::cpu {
namespace {

struct AesNi {
  using Vector [[gnu::vector_size(16)]] = uint64_t;
  static Vector round(Vector block, Vector key) {
    return Vector(_mm_aesenc_si128(__m128i(block), __m128i(key)));
  }
  static Vector last_round(Vector block, Vector key) {
    return Vector(_mm_aesenclast_si128(__m128i(block), __m128i(key)));
  }
};

}  // namespace

constinit const ByteKernel aes_ni_aes128{ByteTest::aes128, Isa::aes_ni, "ecb",
                                         encrypt_in_place<AesRounds<AesNi>>};

}  // namespace clpeak::cpu
