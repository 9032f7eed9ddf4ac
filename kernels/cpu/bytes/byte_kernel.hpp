// A kernel that works through a buffer of bytes. Plain data, as files of every ISA include it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cpu/isa.hpp"

namespace clpeak::cpu {

// What each test answers; counts and sums are in the host's byte order.
enum class ByteTest : uint8_t {
  aes128,  // encrypts in place (ECB); the sums of the even and of the odd 64-bit words that result
  sha256,  // the digest's bytes after the buffer has been fed in `passes` times, without padding
  sha512,  // likewise
  crc32c,  // the 32-bit CRC of the buffer repeated `passes` times
  scan,    // the 64-bit sum over passes of 1 + the needle's index, which is `bytes` if absent
  utf8,    // two 64-bit counts: the passes that found the text valid, and those that did not
};

inline constexpr uint8_t scan_needle = '\n';

struct ByteKernel {
  ByteTest test;
  Isa isa;
  const char* shape;  // kernels with the same test and isa race
  // Processes all `bytes` (a multiple of 1024, at least 1024; `data` is 64-byte aligned) `passes`
  // (>= 1) times and writes an answer of at most 64 bytes that depends on every byte and on the
  // number of passes. May change `data` only for aes128. The hashes also take any whole number of
  // their blocks, as their published messages are short.
  void (*run)(uint8_t* data, size_t bytes, uint64_t passes, uint8_t* answer);
  // A hash may take the buffer as this many messages of one length, and answer each in turn.
  size_t messages = 1;
};

}  // namespace clpeak::cpu
