// The streaming kernel of lib/specs/stream.hpp.

#define READ 0
#define WRITE 1
#define COPY 2
#define TRIAD 3

typedef VECTOR(uint) words_t;
typedef union {
  words_t whole;
  uint lane[LANES];
} lanes_t;

KERNEL void KERNEL_NAME(GLOBAL words_t* restrict out, GLOBAL const words_t* a,
                        GLOBAL const words_t* b, uint first_tile, uint tile_mask, uint key) {
  const uint tile = (GROUP + first_tile) & tile_mask;
  const uint first = tile * GROUP_SIZE * ACCESSES + LOCAL_ITEM * (BLOCKED ? ACCESSES : 1);
  const size_t stride = BLOCKED ? 1 : GROUP_SIZE;

  // Every load comes before any store, so that all of them are in flight at once.
  words_t values[ACCESSES];
  UNROLLED for (uint access = 0; access < ACCESSES; ++access) {
    const size_t index = first + access * stride;
#if OPERATION == WRITE
    lanes_t numbers;
    UNROLLED for (uint lane = 0; lane < LANES; ++lane) { numbers.lane[lane] = lane; }
    values[access] = SCRAMBLE(numbers.whole + (uint)index * LANES, key);
#elif OPERATION == TRIAD
    values[access] = a[index] + 3u * b[index];
#else
    values[access] = a[index];
#endif
  }

#if OPERATION == READ
  lanes_t sums;
  sums.whole = values[0];
  UNROLLED for (uint access = 1; access < ACCESSES; ++access) { sums.whole += values[access]; }
  uint sum = 0;
  UNROLLED for (uint lane = 0; lane < LANES; ++lane) { sum += sums.lane[lane]; }
  if ((sum & key) == key) {
    ((GLOBAL uint*)out)[ITEM % SUM_SLOTS] = sum;
  }
#else
  UNROLLED for (uint access = 0; access < ACCESSES; ++access) {
    out[first + access * stride] = values[access];
  }
#endif
}
