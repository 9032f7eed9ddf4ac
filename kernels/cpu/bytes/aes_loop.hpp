// AES-128 in ECB mode, at any vector width.
#pragma once

#include "cpu/bytes/memory_access.hpp"

namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

// The expansion of the example key in FIPS 197, appendix A.1, which SP 800-38A uses too.
inline constexpr uint8_t aes_round_keys[11][17] = {
    "\x2b\x7e\x15\x16\x28\xae\xd2\xa6\xab\xf7\x15\x88\x09\xcf\x4f\x3c",
    "\xa0\xfa\xfe\x17\x88\x54\x2c\xb1\x23\xa3\x39\x39\x2a\x6c\x76\x05",
    "\xf2\xc2\x95\xf2\x7a\x96\xb9\x43\x59\x35\x80\x7a\x73\x59\xf6\x7f",
    "\x3d\x80\x47\x7d\x47\x16\xfe\x3e\x1e\x23\x7e\x44\x6d\x7a\x88\x3b",
    "\xef\x44\xa5\x41\xa8\x52\x5b\x7f\xb6\x71\x25\x3b\xdb\x0b\xad\x00",
    "\xd4\xd1\xc6\xf8\x7c\x83\x9d\x87\xca\xf2\xb8\xbc\x11\xf9\x15\xbc",
    "\x6d\x88\xa3\x7a\x11\x0b\x3e\xfd\xdb\xf9\x86\x41\xca\x00\x93\xfd",
    "\x4e\x54\xf7\x0e\x5f\x5f\xc9\xf3\x84\xa6\x4f\xb2\x4e\xa6\xdc\x4f",
    "\xea\xd2\x73\x21\xb5\x8d\xba\xd2\x31\x2b\xf5\x60\x7f\x8d\x29\x2f",
    "\xac\x77\x66\xf3\x19\xfa\xdc\x21\x28\xd1\x29\x41\x57\x5c\x00\x6e",
    "\xd0\x14\xf9\xa8\xc9\xee\x25\x89\xe1\x3f\x0c\xc8\xb6\x63\x0c\xa6",
};

// Isa has `encrypt(blocks, keys)` on an array of `in_flight` Vectors of 64-bit words.
template <class Isa>
void encrypt_in_place(uint8_t* data, size_t bytes, uint64_t passes, uint8_t* answer) {
  using Vector = typename Isa::Vector;
  constexpr size_t step_bytes = Isa::in_flight * sizeof(Vector);
  static_assert(1024 % step_bytes == 0);

  Vector keys[11];
#pragma GCC unroll 11
  for (size_t round = 0; round < 11; ++round) {
    keys[round] = load_repeated<Vector>(aes_round_keys[round]);
  }
  for (; passes != 0; --passes) {
    for (uint8_t* step = data; step != data + bytes; step += step_bytes) {
      Vector blocks[Isa::in_flight];
#pragma GCC unroll 16
      for (size_t at = 0; at < Isa::in_flight; ++at) {
        blocks[at] = load<Vector>(step + at * sizeof(Vector));
      }
      Isa::encrypt(blocks, keys);
#pragma GCC unroll 16
      for (size_t at = 0; at < Isa::in_flight; ++at) {
        store(step + at * sizeof(Vector), blocks[at]);
      }
    }
  }

  Vector lane_sums{};
  for (size_t at = 0; at < bytes; at += sizeof(Vector)) {
    lane_sums += load<Vector>(data + at);
  }
  uint64_t sums[2] = {};
  for (size_t lane = 0; lane < sizeof(Vector) / 8; ++lane) {
    sums[lane % 2] += lane_sums[lane];
  }
  __builtin_memcpy(answer, sums, sizeof sums);
}

}  // namespace
}  // namespace clpeak::cpu
