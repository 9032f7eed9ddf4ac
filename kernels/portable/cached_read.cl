// The kernel of lib/specs/cached_read.hpp.

KERNEL(GLOBAL uint* out, GLOBAL const words_t* global_tile, GIVEN trips) {
#if IN_LOCAL
  LOCAL words_t tile[TILE_WORDS / LANES];
  for (uint index = LOCAL_ITEM; index < TILE_WORDS / LANES; index += GROUP_SIZE) {
    tile[index] = scrambled_words(index, TILE_KEY);
  }
  BARRIER;
#else
  GLOBAL const words_t* tile = global_tile;
#endif

  words_t sums = 0;
  const uint2 start = read_stopwatch();
  NOT_UNROLLED for (uint left = trips; left != 0; --left) {
    const size_t first = (LOCAL_ITEM + 32 * left) % STARTS;
    UNROLLED for (uint access = 0; access < ACCESSES; ++access) {
      sums += tile[first + access * STRIDE];
    }
  }
  store_stopwatch(out, ITEM, start);
  out[STOPWATCH_WORDS + ITEM] = sum_of_lanes(sums);
}
