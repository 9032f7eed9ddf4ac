// The kernel of lib/specs/image.hpp.

KERNEL(GLOBAL uint* out, IMAGE image, GIVEN first_tile, GIVEN tile_mask, GIVEN key,
       GIVEN width_log2) {
  const uint tile = (GROUP + first_tile) & tile_mask;
  words_t sums = 0;
  UNROLLED for (uint access = 0; access < ACCESSES; ++access) {
    const uint step = (tile * ACCESSES + access) * GROUP_SIZE + LOCAL_ITEM;
    const uint along = step / (BLOCK_WIDTH * BLOCK_HEIGHT) * BLOCK_WIDTH;
    const uint x = (along & ((1u << width_log2) - 1)) + step % BLOCK_WIDTH;
    const uint y = (along >> width_log2) * BLOCK_HEIGHT + step / BLOCK_WIDTH % BLOCK_HEIGHT;
    sums += READ_TEXEL(image, x, y);
  }
  store_gated_sum(out, ITEM, sums, key);
}
