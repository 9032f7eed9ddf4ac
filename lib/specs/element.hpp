// The number formats that matrix engines take, and packed arrays of them.
#pragma once

#include <cstdint>
#include <span>

namespace clpeak {

enum class Element {
  f64,
  f32,
  tf32,
  f16,
  bf16,
  e4m3,
  e5m2,
  e2m1,
  e2m1_in_byte,  // in bits 2 to 5
  s8,
  u8,
  s4,
  s32,
  u32,
  s16,
  s64,
  u64,
};

const char* name_of(Element element);
uint32_t bits_of(Element element);
bool is_integer(Element element);

// Never zero: zeroes draw less power, and a card then clocks higher than real work lets it.
// Floats lie between -1 and 1 where the format is fine enough, and integers fill their range.
uint64_t random_element(Element element, uint32_t index, uint32_t key);

double decode(Element element, uint64_t bits);

// The share of a sum of products' magnitudes that adding them up in this format may lose.
double accumulation_error(Element input, Element accumulator);

// `set_element` needs the element's place to be zero.
void set_element(std::span<uint32_t> words, Element element, uint64_t index, uint64_t bits);
uint64_t get_element(std::span<const uint32_t> words, Element element, uint64_t index);

}  // namespace clpeak
