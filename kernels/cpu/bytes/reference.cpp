#include "cpu/bytes/reference.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "cpu/bytes/sha2_constants.hpp"

namespace clpeak::cpu {
namespace {

using Bytes = std::span<uint8_t>;

template <class... Values>
ByteAnswer answer_of(Values... values) {
  const std::array words{values...};
  ByteAnswer answer{};
  std::memcpy(answer.data(), words.data(), sizeof words);
  return answer;
}

template <class Word>
Word read_big_endian(const uint8_t* from) {
  Word word = 0;
  for (size_t byte = 0; byte < sizeof word; ++byte) {
    word = word << 8 | from[byte];
  }
  return word;
}

template <class Word>
void write_big_endian(uint8_t* to, Word word) {
  for (size_t byte = sizeof word; byte-- != 0; word >>= 8) {
    to[byte] = static_cast<uint8_t>(word);
  }
}

// Doubles each byte in AES's field.
constexpr uint32_t doubled(uint32_t bytes) {
  return (bytes & 0x7f7f7f7f) << 1 ^ (bytes >> 7 & 0x01010101) * 0x1b;
}

constexpr std::array<uint8_t, 256> substitution_box = [] {
  std::array<uint8_t, 255> powers_of_three{1};
  for (size_t power = 1; power < 255; ++power) {
    powers_of_three[power] =
        static_cast<uint8_t>(powers_of_three[power - 1] ^ doubled(powers_of_three[power - 1]));
  }
  std::array<uint8_t, 256> box{0x63};
  for (size_t power = 0; power < 255; ++power) {
    const uint8_t inverse = powers_of_three[(255 - power) % 255];
    box[powers_of_three[power]] = inverse ^ std::rotl(inverse, 1) ^ std::rotl(inverse, 2) ^
                                  std::rotl(inverse, 3) ^ std::rotl(inverse, 4) ^ 0x63;
  }
  return box;
}();

// A column whose rows come from four others, through the S-box.
uint32_t substituted(uint32_t row0, uint32_t row1, uint32_t row2, uint32_t row3) {
  const auto box = [](uint32_t column, int shift) {
    return uint32_t{substitution_box[column >> shift & 0xff]} << shift;
  };
  return box(row0, 24) | box(row1, 16) | box(row2, 8) | box(row3, 0);
}

uint32_t mixed(uint32_t column) {
  const uint32_t pairs = column ^ std::rotl(column, 8);
  return doubled(pairs) ^ std::rotl(column, 8) ^ std::rotl(pairs, 16);
}

using KeySchedule = std::array<uint32_t, 44>;

KeySchedule expanded_key() {
  KeySchedule keys{0x2b7e1516, 0x28aed2a6, 0xabf71588, 0x09cf4f3c};
  uint32_t round_constant = 0x01000000;
  for (size_t at = 4; at < keys.size(); ++at) {
    uint32_t word = keys[at - 1];
    if (at % 4 == 0) {
      word = std::rotl(substituted(word, word, word, word), 8) ^ round_constant;
      round_constant = doubled(round_constant);
    }
    keys[at] = keys[at - 4] ^ word;
  }
  return keys;
}

void encrypt_block(uint8_t* block, const KeySchedule& keys) {
  std::array<uint32_t, 4> state{};
  for (size_t column = 0; column < 4; ++column) {
    state[column] = read_big_endian<uint32_t>(block + 4 * column) ^ keys[column];
  }
  for (size_t round = 1; round <= 10; ++round) {
    const auto [a, b, c, d] = state;
    state = {substituted(a, b, c, d), substituted(b, c, d, a), substituted(c, d, a, b),
             substituted(d, a, b, c)};
    for (size_t column = 0; column < 4; ++column) {
      state[column] =
          (round < 10 ? mixed(state[column]) : state[column]) ^ keys[4 * round + column];
    }
  }
  for (size_t column = 0; column < 4; ++column) {
    write_big_endian(block + 4 * column, state[column]);
  }
}

ByteAnswer aes128(Bytes data, uint64_t passes) {
  const KeySchedule keys = expanded_key();
  for (; passes != 0; --passes) {
    for (size_t at = 0; at < data.size(); at += 16) {
      encrypt_block(&data[at], keys);
    }
  }
  std::array<uint64_t, 2> sums{};
  for (size_t at = 0; at < data.size(); at += 8) {
    uint64_t word = 0;
    std::memcpy(&word, &data[at], 8);
    sums[at / 8 % 2] += word;
  }
  return answer_of(sums[0], sums[1]);
}

template <class Sha, class Word = typename Sha::Word>
void compress(std::array<Word, 8>& state, const uint8_t* block) {
  const auto sum = [](Word x, const int* by) {
    return std::rotr(x, by[0]) ^ std::rotr(x, by[1]) ^ std::rotr(x, by[2]);
  };
  const auto sigma = [](Word x, const int* by) {
    return std::rotr(x, by[0]) ^ std::rotr(x, by[1]) ^ x >> by[2];
  };
  std::array<Word, Sha::rounds> w{};
  std::array<Word, 8> working = state;
  for (size_t t = 0; t < Sha::rounds; ++t) {
    w[t] = t < 16 ? read_big_endian<Word>(block + t * sizeof(Word))
                  : sigma(w[t - 2], Sha::sigma1) + w[t - 7] + sigma(w[t - 15], Sha::sigma0) +
                        w[t - 16];
    const auto [a, b, c, d, e, f, g, h] = working;
    const Word t1 = h + sum(e, Sha::sum1) + ((e & f) ^ (~e & g)) + Sha::round_constants[t] + w[t];
    const Word t2 = sum(a, Sha::sum0) + ((a & b) ^ (a & c) ^ (b & c));
    working = {t1 + t2, a, b, c, d + t1, e, f, g};
  }
  for (size_t at = 0; at < 8; ++at) {
    state[at] += working[at];
  }
}

template <class Sha>
ByteAnswer sha2(Bytes data, size_t messages, uint64_t passes) {
  ByteAnswer answer{};
  const size_t bytes = data.size() / messages;
  for (size_t message = 0; message < messages; ++message) {
    auto state = std::to_array(Sha::initial);
    for (uint64_t pass = 0; pass < passes; ++pass) {
      for (size_t at = 0; at < bytes; at += Sha::block_bytes) {
        compress<Sha>(state, &data[message * bytes + at]);
      }
    }
    for (size_t at = 0; at < 8; ++at) {
      write_big_endian(&answer[(8 * message + at) * sizeof state[0]], state[at]);
    }
  }
  return answer;
}

ByteAnswer crc32c(Bytes data, uint64_t passes) {
  std::array<uint32_t, 256> remainders{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    remainders[byte] = byte;
    for (int bit = 0; bit < 8; ++bit) {
      remainders[byte] = remainders[byte] >> 1 ^ (remainders[byte] & 1) * 0x82f63b78;
    }
  }
  uint32_t crc = 0xffffffff;
  for (; passes != 0; --passes) {
    for (const uint8_t byte : data) {
      crc = crc >> 8 ^ remainders[(crc ^ byte) & 0xff];
    }
  }
  return answer_of(~crc);
}

ByteAnswer scan(Bytes data, uint64_t passes) {
  const uint64_t index = std::find(data.begin(), data.end(), scan_needle) - data.begin();
  return answer_of((index + 1) * passes);
}

bool decodes(Bytes text) {
  constexpr std::array<uint32_t, 5> smallest_of_length{0, 0, 0x80, 0x800, 0x10000};
  for (size_t at = 0; at < text.size();) {
    const uint8_t lead = text[at++];
    const size_t length = std::countl_one(lead);
    if (length == 0) {
      continue;
    }
    if (length == 1 || length > 4 || text.size() - at < length - 1) {
      return false;
    }
    uint32_t code_point = lead & 0x7fU >> length;
    for (size_t taken = 1; taken < length; ++taken, ++at) {
      if ((text[at] & 0xc0) != 0x80) {
        return false;
      }
      code_point = code_point << 6 | (text[at] & 0x3f);
    }
    const bool surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    if (code_point < smallest_of_length[length] || code_point > 0x10ffff || surrogate) {
      return false;
    }
  }
  return true;
}

ByteAnswer utf8(Bytes text, uint64_t passes) {
  const uint64_t valid = decodes(text) ? passes : 0;
  return answer_of(valid, passes - valid);
}

}  // namespace

ByteAnswer run_reference(const ByteKernel& kernel, std::span<uint8_t> data, uint64_t passes) {
  switch (kernel.test) {
    case ByteTest::aes128:
      return aes128(data, passes);
    case ByteTest::sha256:
      return sha2<Sha256>(data, kernel.messages, passes);
    case ByteTest::sha512:
      return sha2<Sha512>(data, kernel.messages, passes);
    case ByteTest::crc32c:
      return crc32c(data, passes);
    case ByteTest::scan:
      return scan(data, passes);
    case ByteTest::utf8:
      return utf8(data, passes);
  }
  return {};
}

}  // namespace clpeak::cpu
