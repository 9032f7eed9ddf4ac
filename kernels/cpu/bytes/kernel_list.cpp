#include "cpu/bytes/kernel_list.hpp"

#include <array>

#include "cpu/bytes/entry_points.hpp"

namespace clpeak::cpu {

std::span<const ByteKernel> byte_kernels() {
  // clang-format off
  static const std::array kernels{
      portable_sha256, portable_sha512, portable_scan, portable_utf8,
#if defined(__x86_64__)
      sse2_scan, ssse3_utf8,
      sse4_2_crc32c_four_streams, sse4_2_crc32c_long_streams, sse4_2_crc32c_eight_streams,
      sse4_2_crc32c_twelve_streams,
      aes_ni_aes128, sha_ni_sha256_one_stream, sha_ni_sha256_two_streams,
      avx2_scan, avx2_utf8, vaes_aes128,
      avx512_scan_compare, avx512_scan_masked_minimum, avx512_utf8, avx512_aes128,
#elif defined(__aarch64__)
      neon_scan, neon_utf8, neon_crc32c_four_streams, neon_crc32c_eight_streams,
      neon_aes128, neon_sha256, neon_sha512,
#endif
  };
  // clang-format on
  return kernels;
}

}  // namespace clpeak::cpu
