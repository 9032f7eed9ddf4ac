// What one step of an arithmetic kernel's chain computes. Its operation count and its host
// reference both follow from this, in specs/cpu_arithmetic.hpp.
#pragma once

#include <cstdint>

#include "specs/element.hpp"

namespace clpeak::cpu {

enum class Step : uint8_t {
  accumulate,  // x += a * b, summed over `depth` products
  scale,       // x = x * a + b, for instructions that overwrite a factor
  divide,      // x = x / a
  root,        // x = sqrt(x) * a; the product keeps x from settling at 1
  quotient,    // x = a / x + b, in integers; the sum keeps x moving
};

// Which elements of the operands meet in which element of the chain.
enum class Layout : uint8_t {
  lanes,
  even_lanes,     // the odd ones hold nothing
  two_by_two,     // a small matrix in each 16 bytes
  outer_product,  // the chain is a square tile, with a row for each 4 bytes of an operand
  amx_tile,       // 16 rows of 64 bytes; each 4 bytes of b belong to one column
};

struct Form {
  const char* test;
  Step step;
  Element a;
  Element b;
  Element x;
  uint32_t depth;
  Layout layout;
  bool is_fused;  // the whole step is one instruction
};

namespace forms {

#define CLPEAK_FORM(name, test, step, a, b, x, depth, layout, is_fused)                   \
  constexpr Form name {                                                                   \
    test, Step::step, Element::a, Element::b, Element::x, depth, Layout::layout, is_fused \
  }

CLPEAK_FORM(fp32_fused, "compute.fp32", accumulate, f32, f32, f32, 1, lanes, true);
CLPEAK_FORM(fp64_fused, "compute.fp64", accumulate, f64, f64, f64, 1, lanes, true);
CLPEAK_FORM(fp16_fused, "compute.fp16", accumulate, f16, f16, f16, 1, lanes, true);
CLPEAK_FORM(fp32_scaled, "compute.fp32", scale, f32, f32, f32, 1, lanes, false);
CLPEAK_FORM(fp64_scaled, "compute.fp64", scale, f64, f64, f64, 1, lanes, false);
CLPEAK_FORM(mixed, "compute.mixed", accumulate, f16, f16, f32, 1, lanes, true);
CLPEAK_FORM(bf16_dot, "compute.bf16", accumulate, bf16, bf16, f32, 2, lanes, true);
CLPEAK_FORM(fp8_dot, "compute.fp8_dot", accumulate, e4m3, e4m3, f32, 4, lanes, true);

CLPEAK_FORM(int32_fused, "compute.int32", accumulate, s32, s32, s32, 1, lanes, true);
CLPEAK_FORM(int32_summed, "compute.int32", accumulate, s32, s32, s32, 1, lanes, false);
CLPEAK_FORM(int32_scaled, "compute.int32", scale, s32, s32, s32, 1, lanes, false);
CLPEAK_FORM(int32_even_lanes, "compute.int32", scale, s32, s32, s32, 1, even_lanes, false);
CLPEAK_FORM(u8_s8_dot, "compute.int8_dot", accumulate, u8, s8, s32, 4, lanes, true);
CLPEAK_FORM(s8_dot, "compute.int8_dot", accumulate, s8, s8, s32, 4, lanes, true);
CLPEAK_FORM(s16_dot, "compute.int16_dot", accumulate, s16, s16, s32, 2, lanes, true);
CLPEAK_FORM(s16_dot_summed, "compute.int16_dot", accumulate, s16, s16, s32, 2, lanes, false);
CLPEAK_FORM(s16_dot_wide, "compute.int16_dot", accumulate, s16, s16, s64, 4, lanes, true);

CLPEAK_FORM(fp32_divide, "compute.divide.fp32", divide, f32, f32, f32, 1, lanes, true);
CLPEAK_FORM(fp64_divide, "compute.divide.fp64", divide, f64, f64, f64, 1, lanes, true);
CLPEAK_FORM(int64_divide, "compute.divide.int64", quotient, u64, u64, u64, 1, lanes, false);
CLPEAK_FORM(fp32_root, "compute.sqrt.fp32", root, f32, f32, f32, 1, lanes, false);
CLPEAK_FORM(fp64_root, "compute.sqrt.fp64", root, f64, f64, f64, 1, lanes, false);

CLPEAK_FORM(s8_mmla, "matrix.int8", accumulate, s8, s8, s32, 8, two_by_two, true);
CLPEAK_FORM(bf16_mmla, "matrix.bf16", accumulate, bf16, bf16, f32, 4, two_by_two, true);
CLPEAK_FORM(s8_outer, "matrix.int8", accumulate, s8, s8, s32, 4, outer_product, true);
CLPEAK_FORM(bf16_outer, "matrix.bf16", accumulate, bf16, bf16, f32, 2, outer_product, true);
CLPEAK_FORM(fp16_outer, "matrix.fp16", accumulate, f16, f16, f32, 2, outer_product, true);
CLPEAK_FORM(fp32_outer, "matrix.fp32", accumulate, f32, f32, f32, 1, outer_product, true);
CLPEAK_FORM(s8_tile, "matrix.int8", accumulate, s8, s8, s32, 64, amx_tile, true);
CLPEAK_FORM(bf16_tile, "matrix.bf16", accumulate, bf16, bf16, f32, 32, amx_tile, true);
CLPEAK_FORM(fp16_tile, "matrix.fp16", accumulate, f16, f16, f32, 32, amx_tile, true);

#undef CLPEAK_FORM

}  // namespace forms
}  // namespace clpeak::cpu
