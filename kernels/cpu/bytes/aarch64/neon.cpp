#include <arm_neon.h>

#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/scan_loop.hpp"
#include "cpu/bytes/utf8_loop.hpp"

namespace clpeak::cpu {
namespace {

struct Neon {
  using Vector = uint8x16_t;
  static constexpr size_t width = 16;
  static constexpr int bits_per_byte = 4;

  static Vector matches(const uint8_t* at) {
    Vector equal = vceqq_u8(load<Vector>(at), vdupq_n_u8(scan_needle));
    __asm__("" : "+w"(equal));  // or clang adds two instructions after merging these
    return equal;
  }
  // A narrowing shift keeps a nibble of each byte.
  static uint64_t bits(Vector matches) {
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(matches), 4)), 0);
  }

  static Vector look_up(Vector table, Vector nibbles) { return vqtbl1q_u8(table, nibbles); }
  static Vector subtract_or_zero(Vector a, Vector b) { return vqsubq_u8(a, b); }
};

}  // namespace

constinit const ByteKernel neon_scan{ByteTest::scan, Isa::neon, "compare", scan<Neon>};
constinit const ByteKernel neon_utf8{ByteTest::utf8, Isa::neon, "lookup",
                                     validate_utf8<Utf8Lookup<Neon>::is_valid>};

}  // namespace clpeak::cpu
