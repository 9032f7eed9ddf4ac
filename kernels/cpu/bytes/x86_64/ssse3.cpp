#include <tmmintrin.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/utf8_loop.hpp"

namespace clpeak::cpu {
namespace {

struct Ssse3 {
  using Vector [[gnu::vector_size(16)]] = uint8_t;

  static Vector look_up(Vector table, Vector nibbles) {
    return Vector(_mm_shuffle_epi8(__m128i(table), __m128i(nibbles)));
  }
  static Vector subtract_or_zero(Vector a, Vector b) {
    return Vector(_mm_subs_epu8(__m128i(a), __m128i(b)));
  }
};

}  // namespace

constinit const ByteKernel ssse3_utf8{ByteTest::utf8, Isa::ssse3, "lookup",
                                      validate_utf8<Utf8Lookup<Ssse3>::is_valid>};

}  // namespace clpeak::cpu
