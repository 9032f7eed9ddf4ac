#include <immintrin.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/x86_64/aes_rounds.hpp"

namespace clpeak::cpu {
namespace {

struct Vaes512 {
  using Vector [[gnu::vector_size(64)]] = uint64_t;
  static Vector round(Vector block, Vector key) {
    return Vector(_mm512_aesenc_epi128(__m512i(block), __m512i(key)));
  }
  static Vector last_round(Vector block, Vector key) {
    return Vector(_mm512_aesenclast_epi128(__m512i(block), __m512i(key)));
  }
};

}  // namespace

constinit const ByteKernel avx512_aes128{ByteTest::aes128, Isa::avx512_vaes, "ecb",
                                         encrypt_in_place<AesRounds<Vaes512>>};

}  // namespace clpeak::cpu
