// The matrix kernel of lib/specs/matrix.hpp. Tiles lie in memory with A and the accumulators by
// rows and B by columns. An engine's own file comes before this one, and gives:
//   a_t, b_t, c_t                        a work-item's part of a tile
//   LOAD_A(words), LOAD_B(words)         that part
//   STORE_C(words, sums), ZERO_SUMS
//   MULTIPLY(a, b, sums, pattern)        may also use a_scales and b_scales
//   TEAM_NUMBER                          among all of the launch

KERNEL(GLOBAL uint* out, GLOBAL const uint* operands, GIVEN trips, GIVEN kept_groups,
       GIVEN even_pattern, GIVEN odd_pattern, GIVEN a_scales, GIVEN b_scales) {
  a_t a[A_TILES];
  b_t b[B_TILES];
  c_t sums[ACCUMULATORS];
  UNROLLED for (uint tile = 0; tile < B_TILES; ++tile) {
    b[tile] = LOAD_B(operands + tile * B_WORDS);
  }
  UNROLLED for (uint tile = 0; tile < A_TILES; ++tile) {
    a[tile] = LOAD_A(operands + B_TILES * B_WORDS + tile * A_WORDS);
  }
  UNROLLED for (uint sum = 0; sum < ACCUMULATORS; ++sum) { sums[sum] = ZERO_SUMS; }

  const uint2 start = read_stopwatch();
  NOT_UNROLLED for (uint left = trips; left != 0; --left) {
    UNROLLED for (uint round = 0; round < ROUNDS; ++round) {
      UNROLLED for (uint product = 0; product < A_TILES * B_TILES; ++product) {
        const uint tile = product / B_TILES;
        const uint sum = product % ACCUMULATORS;
        sums[sum] = MULTIPLY(a[tile], b[product % B_TILES], sums[sum],
                             tile % 2 == 0 ? even_pattern : odd_pattern);
      }
    }
  }
  store_stopwatch(out, ITEM, start);

  if (GROUP < kept_groups) {
    UNROLLED for (uint sum = 0; sum < ACCUMULATORS; ++sum) {
      STORE_C(out + STOPWATCH_WORDS + (TEAM_NUMBER * ACCUMULATORS + sum) * C_WORDS, sums[sum]);
    }
  }
}
