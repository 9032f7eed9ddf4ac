#include <immintrin.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/scan_loop.hpp"
#include "cpu/bytes/utf8_loop.hpp"

namespace clpeak::cpu {
namespace {

struct Avx2 {
  using Vector [[gnu::vector_size(32)]] = uint8_t;
  static constexpr size_t width = 32;
  static constexpr int bits_per_byte = 1;

  static __m256i matches(const uint8_t* at) {
    __m256i equal = _mm256_cmpeq_epi8(load<__m256i>(at), _mm256_set1_epi8(scan_needle));
    __asm__("" : "+x"(equal));  // or clang adds a shift after merging these
    return equal;
  }
  static uint32_t bits(__m256i matches) { return _mm256_movemask_epi8(matches); }

  static Vector look_up(Vector table, Vector nibbles) {
    return Vector(_mm256_shuffle_epi8(__m256i(table), __m256i(nibbles)));
  }
  static Vector subtract_or_zero(Vector a, Vector b) {
    return Vector(_mm256_subs_epu8(__m256i(a), __m256i(b)));
  }
};

}  // namespace

constinit const ByteKernel avx2_scan{ByteTest::scan, Isa::avx2_fma, "compare", scan<Avx2>};
constinit const ByteKernel avx2_utf8{ByteTest::utf8, Isa::avx2_fma, "lookup",
                                     validate_utf8<Utf8Lookup<Avx2>::is_valid>};

}  // namespace clpeak::cpu
