#version 450
// The kernels of lib/specs/chase.hpp.
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(constant_id = 3) const uint OPERATION = 0;
layout(constant_id = 4) const uint NODE_WORDS = 1;
layout(constant_id = 5) const uint STEPS = 1;
layout(constant_id = 6) const uint MULTIPLIER = 1;
layout(constant_id = 7) const uint INCREMENT = 1;
const uint LINK = 0;
const uint FOLLOW = 1;
const uint MARK = 3;

layout(binding = 1) buffer Nodes { uint nodes[]; };
layout(binding = 1) coherent buffer CoherentNodes { uint nodes_past_l1[]; };
layout(push_constant) uniform Scalars { uint first, second; };

void link(uint first_node, uint node_mask) {
  const uint node = (gl_GlobalInvocationID.x + first_node) & node_mask;
  nodes[node * NODE_WORDS] = ((node * MULTIPLIER + INCREMENT) & node_mask) * NODE_WORDS;
}

void follow(uint word, uint trips) {
  const uvec2 start = read_stopwatch();
  [[dont_unroll]] for (; trips != 0; --trips) {
    [[unroll]] for (uint hop = 0; hop < STEPS; ++hop) {
      if (OPERATION == FOLLOW) {
        word = nodes[word];
      } else {
        word = nodes_past_l1[word];
      }
    }
  }
  store_stopwatch(start);
  output_words[STOPWATCH_WORDS] = word;
}

void main() {
  if (OPERATION == LINK) {
    link(first, second);
  } else if (OPERATION == MARK) {
    if (first != 0 && gl_GlobalInvocationID.x == 0) {
      output_words[STOPWATCH_WORDS + second] = first;
    }
  } else if (gl_GlobalInvocationID.x == 0) {
    // The identifier is zero, but it keeps the loads off a scalar unit's own cache.
    follow(first + gl_LocalInvocationID.x, second);
  }
}
