#version 450
// The matrix kernel of lib/specs/matrix.hpp. The macros A, B and C name its elements, and
// WORKGROUP picks the scope.
#pragma use_vulkan_memory_model
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#define LANES 1
#if WORKGROUP
// NVIDIA's compiler divides by zero if the size of such a group is specialised.
#define FIXED_GROUP_SIZE 256
#endif
#include "common.glsl"

#define f32 float32_t
#define f16 float16_t
#define bf16 bfloat16_t
#define e4m3 floate4m3_t
#define e5m2 floate5m2_t
#define s8 int8_t
#define u8 uint8_t
#define s32 int32_t
#define u32 uint32_t

layout(constant_id = 3) const uint M = 8;
layout(constant_id = 4) const uint N = 8;
layout(constant_id = 5) const uint K = 8;
layout(constant_id = 6) const uint A_WORDS = 64;
layout(constant_id = 7) const uint B_WORDS = 64;
layout(constant_id = 8) const uint C_WORDS = 64;
layout(constant_id = 9) const uint A_TILES = 1;
layout(constant_id = 10) const uint B_TILES = 1;
layout(constant_id = 11) const uint ACCUMULATORS = 1;
layout(constant_id = 12) const uint ROUNDS = 1;

#if WORKGROUP
#define SCOPE gl_ScopeWorkgroup
#define TEAM gl_WorkGroupID.x
#else
#define SCOPE gl_ScopeSubgroup
#define TEAM (gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID)
#endif
#define accumulator_t coopmat<C, SCOPE, M, N, gl_MatrixUseAccumulator>

// Tiles travel as words, so that no type needs a storage feature of its own.
layout(binding = 1) readonly buffer Operands { uint operands[]; };
layout(push_constant) uniform Scalars { uint trips, kept_groups; };

void main() {
  coopmat<A, SCOPE, M, K, gl_MatrixUseA> a[A_TILES];
  coopmat<B, SCOPE, K, N, gl_MatrixUseB> b[B_TILES];
  accumulator_t sums[ACCUMULATORS];
  [[unroll]] for (uint tile = 0; tile < B_TILES; ++tile) {
    coopMatLoad(b[tile], operands, tile * B_WORDS, B_WORDS / N,
                gl_CooperativeMatrixLayoutColumnMajor);
  }
  [[unroll]] for (uint tile = 0; tile < A_TILES; ++tile) {
    coopMatLoad(a[tile], operands, B_TILES * B_WORDS + tile * A_WORDS, A_WORDS / M,
                gl_CooperativeMatrixLayoutRowMajor);
  }
  [[unroll]] for (uint sum = 0; sum < ACCUMULATORS; ++sum) { sums[sum] = accumulator_t(C(0)); }

  const uvec2 start = read_stopwatch();
  [[dont_unroll]] for (uint left = trips; left != 0; --left) {
    [[unroll]] for (uint turn = 0; turn < ROUNDS; ++turn) {
      [[unroll]] for (uint product = 0; product < A_TILES * B_TILES; ++product) {
        const uint sum = product % ACCUMULATORS;
        sums[sum] = coopMatMulAdd(a[product / B_TILES], b[product % B_TILES], sums[sum]);
      }
    }
  }
  store_stopwatch(start);

  if (gl_WorkGroupID.x < kept_groups) {
    [[unroll]] for (uint sum = 0; sum < ACCUMULATORS; ++sum) {
      coopMatStore(sums[sum], output_words, STOPWATCH_WORDS + (TEAM * ACCUMULATORS + sum) * C_WORDS,
                   C_WORDS / M, gl_CooperativeMatrixLayoutRowMajor);
    }
  }
}
