// What the file of each instruction set defines. Nothing else in them has external linkage.
#pragma once

#include "cpu/bytes/byte_kernel.hpp"

namespace clpeak::cpu {

extern const ByteKernel portable_sha256;
extern const ByteKernel portable_sha512;
extern const ByteKernel portable_scan;
extern const ByteKernel portable_utf8;

extern const ByteKernel sse2_scan;
extern const ByteKernel ssse3_utf8;
extern const ByteKernel sse4_2_crc32c_four_streams;
extern const ByteKernel sse4_2_crc32c_long_streams;
extern const ByteKernel sse4_2_crc32c_eight_streams;
extern const ByteKernel sse4_2_crc32c_twelve_streams;
extern const ByteKernel aes_ni_aes128;
extern const ByteKernel sha_ni_sha256_one_stream;
extern const ByteKernel sha_ni_sha256_two_streams;
extern const ByteKernel avx2_scan;
extern const ByteKernel avx2_utf8;
extern const ByteKernel vaes_aes128;
extern const ByteKernel avx512_scan_compare;
extern const ByteKernel avx512_scan_masked_minimum;
extern const ByteKernel avx512_utf8;
extern const ByteKernel avx512_aes128;

extern const ByteKernel neon_scan;
extern const ByteKernel neon_utf8;
extern const ByteKernel neon_crc32c_four_streams;
extern const ByteKernel neon_crc32c_eight_streams;
extern const ByteKernel neon_aes128;
extern const ByteKernel neon_sha256;
extern const ByteKernel neon_sha512;

}  // namespace clpeak::cpu
