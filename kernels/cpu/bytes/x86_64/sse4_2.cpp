#include <nmmintrin.h>

#include "cpu/bytes/crc32c_loop.hpp"
#include "cpu/bytes/entry_points.hpp"

namespace clpeak::cpu {
namespace {

struct Sse42 {
  using Register = uint64_t;  // narrowing it would add a move to every step

  static Register absorb(Register crc, uint64_t word) {
    crc = _mm_crc32_u64(crc, word);
    __asm__ volatile("" : "+r"(crc));
    return crc;
  }
};

}  // namespace

// The latency is three cycles; most cores start one a cycle, and some start several.
constinit const ByteKernel sse4_2_crc32c_four_streams{ByteTest::crc32c, Isa::sse4_2, "four_streams",
                                                      checksum<Sse42, 4>};
// Combining the streams less often gains 2% on Zen 3.
constinit const ByteKernel sse4_2_crc32c_long_streams{
    ByteTest::crc32c, Isa::sse4_2, "four_long_streams", checksum<Sse42, 4, 4096>};
constinit const ByteKernel sse4_2_crc32c_eight_streams{ByteTest::crc32c, Isa::sse4_2,
                                                       "eight_streams", checksum<Sse42, 8>};
constinit const ByteKernel sse4_2_crc32c_twelve_streams{ByteTest::crc32c, Isa::sse4_2,
                                                        "twelve_streams", checksum_twelve<Sse42>};

}  // namespace clpeak::cpu
