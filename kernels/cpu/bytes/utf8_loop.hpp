// UTF-8 validation at any vector width, by the lookup method of Keiser and Lemire: three tables,
// indexed by nibbles of two neighbouring bytes, each give the errors that their nibble allows.
#pragma once

#include "cpu/bytes/memory_access.hpp"

namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

// Sets of nibbles, a bit for each.
consteval uint32_t nibbles(uint32_t first, uint32_t last) {
  return (2U << last) - (1U << first);
}

struct BytePair {
  uint32_t first_high;
  uint32_t first_low;
  uint32_t second_high;
};

inline constexpr uint32_t any_nibble = nibbles(0x0, 0xf);
inline constexpr uint32_t continuation = nibbles(0x8, 0xb);

// One for each bit of a table's entries.
inline constexpr BytePair suspect_pairs[8] = {
    {nibbles(0xc, 0xf), any_nibble, any_nibble & ~continuation},  // cut short
    {nibbles(0x0, 0x7), any_nibble, continuation},                // continues ASCII
    {nibbles(0xc, 0xc), nibbles(0x0, 0x1), continuation},         // overlong, two bytes
    {nibbles(0xe, 0xe), nibbles(0x0, 0x0), nibbles(0x8, 0x9)},    // overlong, three bytes
    {nibbles(0xe, 0xe), nibbles(0xd, 0xd), nibbles(0xa, 0xb)},    // a surrogate
    {nibbles(0xf, 0xf), nibbles(0x4, 0xf), nibbles(0x9, 0xb)},    // above U+10FFFF
    {nibbles(0xf, 0xf), ~nibbles(0x1, 0x4), nibbles(0x8, 0x8)},   // that, or overlong, four bytes
    {continuation, any_nibble, continuation},  // right only as a third or fourth byte
};

struct NibbleTable {
  uint8_t entries[16];
};

constexpr NibbleTable nibble_table(uint32_t BytePair::*nibble_set) {
  NibbleTable table{};
  for (size_t nibble = 0; nibble < 16; ++nibble) {
    for (size_t bit = 0; bit < 8; ++bit) {
      table.entries[nibble] |=
          static_cast<uint8_t>((suspect_pairs[bit].*nibble_set >> nibble & 1) << bit);
    }
  }
  return table;
}

// Isa has `look_up(table, nibbles)` within 128-bit lanes and `subtract_or_zero(a, b)` on a Vector
// of bytes.
template <class Isa>
class Utf8Lookup {
 public:
  static bool is_valid(const uint8_t* text, size_t bytes) {
    // ASCII stands in for what lies outside the buffer, which also shows up a sequence cut short.
    uint8_t edges[3 * width];
    store(edges, load<Vector>(text + bytes - width));
    store(edges + width, Vector{});
    store(edges + 2 * width, load<Vector>(text));

    const Utf8Lookup lookup;
    Vector errors{};
#pragma GCC unroll 2
    for (const uint8_t* at = text + width; at != text + bytes; at += width) {
      errors |= lookup.errors_at(at);
    }
    errors |= lookup.errors_at(edges + width) | lookup.errors_at(edges + 2 * width);

    uint64_t words[width / 8];
    __builtin_memcpy(words, &errors, width);
    uint64_t any_error = 0;
    for (const uint64_t word : words) {
      any_error |= word;
    }
    return any_error == 0;
  }

 private:
  using Vector = typename Isa::Vector;
  static constexpr size_t width = sizeof(Vector);

  template <uint32_t BytePair::*NibbleSet>
  static Vector table() {
    static constexpr NibbleTable lane = nibble_table(NibbleSet);
    return load_repeated<Vector>(lane.entries);
  }

  // Earlier bytes come from unaligned loads, which leaves the shuffle units to the tables.
  [[gnu::always_inline]] Vector errors_at(const uint8_t* at) const {
    const auto previous = load<Vector>(at - 1);
    const Vector suspects = Isa::look_up(first_high_, previous >> 4) &
                            Isa::look_up(first_low_, previous & 0x0f) &
                            Isa::look_up(second_high_, load<Vector>(at) >> 4);
    // The top bit is set two bytes after a lead from 0xe0 up, and three after one from 0xf0 up.
    const Vector third_or_fourth = Isa::subtract_or_zero(load<Vector>(at - 2), Vector{} + 0x60) |
                                   Isa::subtract_or_zero(load<Vector>(at - 3), Vector{} + 0x70);
    return suspects ^ (third_or_fourth & 0x80);
  }

  Vector first_high_ = table<&BytePair::first_high>();
  Vector first_low_ = table<&BytePair::first_low>();
  Vector second_high_ = table<&BytePair::second_high>();
};

template <auto IsValid>
void validate_utf8(uint8_t* data, size_t bytes, uint64_t passes, uint8_t* answer) {
  uint64_t valid = 0;
  for (uint64_t pass = 0; pass < passes; ++pass) {
    begin_pass(data);
    valid += IsValid(data, bytes) ? 1 : 0;
  }
  store(answer, valid);
  store(answer + 8, passes - valid);
}

}  // namespace
}  // namespace clpeak::cpu
