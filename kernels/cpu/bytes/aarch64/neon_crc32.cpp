#include <arm_acle.h>

#include "cpu/bytes/crc32c_loop.hpp"
#include "cpu/bytes/entry_points.hpp"

namespace clpeak::cpu {
namespace {

struct ArmCrc {
  using Register = uint32_t;

  static Register absorb(Register crc, uint64_t word) {
    crc = __crc32cd(crc, word);
    __asm__ volatile("" : "+r"(crc));
    return crc;
  }
};

}  // namespace

constinit const ByteKernel neon_crc32c_four_streams{ByteTest::crc32c, Isa::neon_crc32,
                                                    "four_streams", checksum<ArmCrc, 4>};
constinit const ByteKernel neon_crc32c_eight_streams{ByteTest::crc32c, Isa::neon_crc32,
                                                     "eight_streams", checksum<ArmCrc, 8>};

}  // namespace clpeak::cpu
