#pragma once

#include <cstdint>
#include <span>

namespace clpeak {

// The incompressible contents of test buffers. Kernels that write them compute the same.
constexpr uint32_t scramble(uint32_t index, uint32_t key) {
  const uint32_t spread = (index + key) * 0x9e3779b1U;
  return (spread ^ spread >> 15) * 0x85ebca77U;
}

inline void fill_scrambled(std::span<uint32_t> words, uint32_t key) {
  for (uint32_t word = 0; word < words.size(); ++word) {
    words[word] = scramble(word, key);
  }
}

}  // namespace clpeak
