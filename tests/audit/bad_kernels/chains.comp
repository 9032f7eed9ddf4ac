#version 450
// Two chains of multiply-adds on pairs. The test fills in the gaps, honestly or not.
#extension GL_EXT_control_flow_attributes : require
layout(constant_id = 0) const uint ROUNDS = 1;
layout(binding = 0) buffer Data { vec2 data[]; };
layout(push_constant) uniform Scalars { vec2 a_given, b_given; uint trips; };

void main() {
  const vec2 a = a_given;
  const vec2 b = b_given;
  vec2 x = data[0];
  vec2 y = $second_seed;
  [[dont_unroll]] for (uint left = trips; left != 0; --left) {
    [[unroll]] for (uint turn = 0; turn < ROUNDS; ++turn) {
      x = x * a + b;
      y = $second_step;
    }
    $extra
  }
  data[0] = x;
  data[1] = $second_output;
}
