#include "cpu/bytes/entry_points.hpp"
#include "cpu/bytes/scan_loop.hpp"
#include "cpu/bytes/utf8_loop.hpp"

namespace clpeak::cpu {
namespace {

struct WordScan {
  static constexpr size_t width = 8;
  static constexpr int bits_per_byte = 8;
  static constexpr uint64_t ones = 0x0101010101010101;

  // A borrow can mark a byte wrongly, but only after a true match.
  static uint64_t matches(const uint8_t* at) {
    uint64_t word = load<uint64_t>(at) ^ ones * scan_needle;
    if constexpr (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) {
      word = __builtin_bswap64(word);
    }
    return (word - ones) & ~word;
  }
  static uint64_t bits(uint64_t matches) { return matches & ones * 0x80; }
};

// A state is the position of its six bits in a byte's row of successors, so a step is one shift.
class Utf8Automaton {
 public:
  // Table 3-7 of the Unicode Standard, the well-formed byte sequences.
  consteval Utf8Automaton() {
    allow(between, 0x00, 0x7f, between);
    allow(between, 0xc2, 0xdf, one_left);
    allow(between, 0xe0, 0xe0, after_e0);
    allow(between, 0xe1, 0xec, two_left);
    allow(between, 0xed, 0xed, after_ed);
    allow(between, 0xee, 0xef, two_left);
    allow(between, 0xf0, 0xf0, after_f0);
    allow(between, 0xf1, 0xf3, three_left);
    allow(between, 0xf4, 0xf4, after_f4);
    allow(one_left, 0x80, 0xbf, between);
    allow(two_left, 0x80, 0xbf, one_left);
    allow(three_left, 0x80, 0xbf, two_left);
    allow(after_e0, 0xa0, 0xbf, one_left);
    allow(after_ed, 0x80, 0x9f, one_left);
    allow(after_f0, 0x90, 0xbf, two_left);
    allow(after_f4, 0x80, 0x8f, two_left);
  }

  bool accepts(const uint8_t* text, size_t bytes) const {
    uint64_t state = position(between);
    for (const uint8_t* at = text; at != text + bytes; at += 16) {
#pragma GCC unroll 16
      for (size_t byte = 0; byte < 16; ++byte) {
        state = successors_[at[byte]] >> (state & 63);
      }
    }
    return (state & 63) == position(between);
  }

 private:
  enum State {
    failed,
    between,
    one_left,
    two_left,
    three_left,
    after_e0,
    after_ed,
    after_f0,
    after_f4
  };

  static constexpr uint64_t position(State state) {
    return uint64_t{6} * state;
  }

  consteval void allow(State from, size_t first, size_t last, State to) {
    for (size_t byte = first; byte <= last; ++byte) {
      successors_[byte] |= position(to) << position(from);
    }
  }

  uint64_t successors_[256] = {};
};

bool automaton_accepts(const uint8_t* text, size_t bytes) {
  static constexpr Utf8Automaton automaton;
  return automaton.accepts(text, bytes);
}

}  // namespace

constinit const ByteKernel portable_scan{ByteTest::scan, Isa::portable, "words", scan<WordScan>};
constinit const ByteKernel portable_utf8{ByteTest::utf8, Isa::portable, "automaton",
                                         validate_utf8<automaton_accepts>};

}  // namespace clpeak::cpu
