#version 450
// The kernel of lib/specs/image.hpp.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#include "common.glsl"

layout(constant_id = 3) const uint BLOCK_WIDTH = 1;
layout(constant_id = 4) const uint BLOCK_HEIGHT = 1;
layout(constant_id = 5) const uint ACCESSES = 1;

layout(binding = 3) uniform utexture2D image;
layout(push_constant) uniform Scalars { uint first_tile, tile_mask, key, width_log2; };

void main() {
  const uint tile = (gl_WorkGroupID.x + first_tile) & tile_mask;
  uvec4 sums = uvec4(0);
  [[unroll]] for (uint access = 0; access < ACCESSES; ++access) {
    const uint place = (tile * ACCESSES + access) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    const uint along = place / (BLOCK_WIDTH * BLOCK_HEIGHT) * BLOCK_WIDTH;
    const uint x = (along & ((1u << width_log2) - 1)) + place % BLOCK_WIDTH;
    const uint y = (along >> width_log2) * BLOCK_HEIGHT + place / BLOCK_WIDTH % BLOCK_HEIGHT;
    sums += texelFetch(image, ivec2(x, y), 0);
  }
  store_gated_sum(sums, key);
}
