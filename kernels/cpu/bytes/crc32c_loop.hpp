// CRC32-C over interleaved streams, which hide the latency of the instruction.
#pragma once

#include "cpu/bytes/memory_access.hpp"

namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

// What `Bytes` zero bytes do to the CRC register. That is linear, so a table for each byte of the
// register does it, with no need for a carry-less multiply.
template <size_t Bytes>
class ZeroRun {
 public:
  consteval ZeroRun() {
    uint32_t image = 0x80000000;  // the polynomial 1, bit-reflected
    for (size_t bit = 0; bit < 8 * Bytes; ++bit) {
      image = times_x(image);
    }
    uint32_t images[32] = {};
    for (size_t bit = 32; bit-- != 0; image = times_x(image)) {
      images[bit] = image;
    }
    for (size_t bit = 0; bit < 32; ++bit) {
      const size_t known = size_t{1} << bit % 8;
      for (size_t lower = 0; lower < known; ++lower) {
        tables_[bit / 8][known + lower] = tables_[bit / 8][lower] ^ images[bit];
      }
    }
  }

  uint32_t after(uint32_t crc) const {
    return tables_[0][crc & 0xff] ^ tables_[1][crc >> 8 & 0xff] ^ tables_[2][crc >> 16 & 0xff] ^
           tables_[3][crc >> 24];
  }

 private:
  static consteval uint32_t times_x(uint32_t value) {
    return value >> 1 ^ (value & 1) * 0x82f63b78;
  }

  uint32_t tables_[4][256] = {};
};

template <size_t Bytes>
constexpr ZeroRun<Bytes> zero_run;

// Pairs first, then pairs of those, so that the look-ups overlap. `Count` is a power of two.
template <size_t Count, size_t StreamBytes, class Register>
[[gnu::always_inline]] inline uint32_t combine(const Register* streams) {
  if constexpr (Count == 1) {
    return static_cast<uint32_t>(*streams);
  } else {
    constexpr size_t half = Count / 2;
    return zero_run<half * StreamBytes>.after(combine<half, StreamBytes>(streams)) ^
           combine<half, StreamBytes>(streams + half);
  }
}

// Every stream starts from zero, so the next chunk need not wait for this one to be combined.
template <class Isa, size_t Streams, size_t StreamBytes, size_t TripWords = 8, size_t Group = 1>
uint32_t absorb_chunk(uint32_t crc, const uint8_t* chunk) {
  static_assert(StreamBytes % (8 * TripWords) == 0 && Streams % Group == 0);
  static_assert(TripWords * Streams <= 128, "a loop left rolled keeps the streams in memory");
  typename Isa::Register streams[Streams] = {};
  for (const uint8_t* words = chunk; words != chunk + StreamBytes; words += 8 * TripWords) {
#pragma GCC unroll 128
    for (size_t step = 0; step < TripWords * Streams; ++step) {
      const size_t stream = step % Streams;
      streams[stream] = Isa::absorb(
          streams[stream], load<uint64_t>(words + stream * StreamBytes + step / Streams * 8));
    }
  }
#pragma GCC unroll 8
  for (size_t first = 0; first < Streams; first += Group) {
    crc = zero_run<Group * StreamBytes>.after(crc) ^ combine<Group, StreamBytes>(streams + first);
  }
  return crc;
}

// Isa has `absorb(Register, uint64_t)`, which the compiler may not reorder.
template <class Isa, size_t Streams, size_t StreamBytes = 1024>
void checksum(uint8_t* data, size_t bytes, uint64_t passes, uint8_t* answer) {
  uint32_t crc = 0xffffffff;
  for (; passes != 0; --passes) {
    begin_pass(data);
    size_t at = 0;
    for (; bytes - at >= Streams * StreamBytes; at += Streams * StreamBytes) {
      crc = absorb_chunk<Isa, Streams, StreamBytes>(crc, data + at);
    }
    for (; at != bytes; at += 1024) {
      crc = absorb_chunk<Isa, 4, 256>(crc, data + at);
    }
  }
  store(answer, ~crc);
}

// For a core that starts three a cycle. Twelve streams leave 64 bytes of 16 KiB, which go first.
template <class Isa>
void checksum_twelve(uint8_t* data, size_t bytes, uint64_t passes, uint8_t* answer) {
  constexpr size_t stream_bytes = 1360;
  constexpr size_t chunk_bytes = 12 * stream_bytes;
  typename Isa::Register crc = 0xffffffff;
  for (; passes != 0; --passes) {
    begin_pass(data);
    size_t at = 0;
    for (; at != bytes % chunk_bytes; at += 8) {
      crc = Isa::absorb(crc, load<uint64_t>(data + at));
    }
    for (; at != bytes; at += chunk_bytes) {
      crc = absorb_chunk<Isa, 12, stream_bytes, 10, 4>(static_cast<uint32_t>(crc), data + at);
    }
  }
  store(answer, ~static_cast<uint32_t>(crc));
}

}  // namespace
}  // namespace clpeak::cpu
