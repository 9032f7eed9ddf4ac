#include <emmintrin.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/scan_loop.hpp"

namespace clpeak::cpu {
namespace {

struct Sse2 {
  static constexpr size_t width = 16;
  static constexpr int bits_per_byte = 1;

  static __m128i matches(const uint8_t* at) {
    __m128i equal = _mm_cmpeq_epi8(load<__m128i>(at), _mm_set1_epi8(scan_needle));
    __asm__("" : "+x"(equal));  // or clang adds a shift after merging these
    return equal;
  }
  static uint32_t bits(__m128i matches) { return _mm_movemask_epi8(matches); }
};

}  // namespace

constinit const ByteKernel sse2_scan{ByteTest::scan, Isa::sse2, "compare", scan<Sse2>};

}  // namespace clpeak::cpu
