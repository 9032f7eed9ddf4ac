// Vectors of 32-bit words, and the ways that kernels report.

typedef VECTOR(uint) words_t;
typedef union {
  words_t whole;
  uint lane[LANES];
} word_lanes_t;

// Vector number `index` of an array whose words are scramble(word, key): lib/specs/scramble.hpp.
FUNCTION words_t scrambled_words(uint index, uint key) {
  word_lanes_t numbers;
  UNROLLED for (uint lane = 0; lane < LANES; ++lane) { numbers.lane[lane] = lane; }
  const words_t spread = (numbers.whole + (index * LANES + key)) * 0x9e3779b1u;
  return (spread ^ spread >> 15) * 0x85ebca77u;
}

FUNCTION uint sum_of_lanes(words_t words) {
  word_lanes_t lanes;
  lanes.whole = words;
  uint sum = 0;
  UNROLLED for (uint lane = 0; lane < LANES; ++lane) { sum += lanes.lane[lane]; }
  return sum;
}

// See lib/gpu/kernel_spec.hpp for both.
FUNCTION void store_gated_sum(GLOBAL uint* out, uint item, words_t words, uint key) {
  const uint sum = sum_of_lanes(words);
  if ((sum & key) == key) {
    out[item % SUM_SLOTS] = sum;
  }
}

FUNCTION void store_stopwatch(GLOBAL uint* out, uint item, uint2 start) {
  const uint2 taken = read_stopwatch() - start;
  if (HAS_STOPWATCH && item == 0) {
    out[0] = taken.x;
    out[1] = taken.y;
  }
}
