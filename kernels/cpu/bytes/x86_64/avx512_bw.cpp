#include <immintrin.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/scan_loop.hpp"
#include "cpu/bytes/utf8_loop.hpp"

namespace clpeak::cpu {
namespace {

struct Avx512 {
  using Vector [[gnu::vector_size(64)]] = uint8_t;
  static constexpr size_t width = 64;
  static constexpr int bits_per_byte = 1;

  static __mmask64 matches(const uint8_t* at) {
    return _mm512_cmpeq_epi8_mask(load<__m512i>(at), _mm512_set1_epi8(scan_needle));
  }
  static uint64_t bits(__mmask64 matches) { return matches; }

  static Vector look_up(Vector table, Vector nibbles) {
    return Vector(_mm512_shuffle_epi8(__m512i(table), __m512i(nibbles)));
  }
  static Vector subtract_or_zero(Vector a, Vector b) {
    return Vector(_mm512_subs_epu8(__m512i(a), __m512i(b)));
  }
};

// Three operations for two vectors, where comparing and merging masks takes four: a needle in
// either one leaves a zero in the running minimum.
[[gnu::always_inline]] inline bool minimum_reaches_zero(const uint8_t* step) {
  const __m512i needles = _mm512_set1_epi8(scan_needle);
  __m512i minimum = load<__m512i>(step) ^ needles;
#pragma GCC unroll 4
  for (size_t vector = 1; vector + 1 < vectors_in_a_scan_step; vector += 2) {
    const __mmask64 differs = _mm512_cmpneq_epi8_mask(needles, load<__m512i>(step + vector * 64));
    minimum =
        _mm512_maskz_min_epu8(differs, minimum, load<__m512i>(step + (vector + 1) * 64) ^ needles);
  }
  const auto last = load<__m512i>(step + (vectors_in_a_scan_step - 1) * 64);
  return _mm512_mask_test_epi8_mask(_mm512_cmpneq_epi8_mask(needles, last), minimum, minimum) !=
         ~__mmask64{0};
}

}  // namespace

constinit const ByteKernel avx512_scan_compare{ByteTest::scan, Isa::avx512_bw, "compare",
                                               scan<Avx512>};
constinit const ByteKernel avx512_scan_masked_minimum{
    ByteTest::scan, Isa::avx512_bw, "masked_minimum", scan<Avx512, minimum_reaches_zero>};
constinit const ByteKernel avx512_utf8{ByteTest::utf8, Isa::avx512_bw, "lookup",
                                       validate_utf8<Utf8Lookup<Avx512>::is_valid>};

}  // namespace clpeak::cpu
