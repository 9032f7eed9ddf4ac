// What one step of an arithmetic kernel's chain computes. Its operation count, its host reference
// and the test that takes it all follow from this.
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
  Step step;
  Element a;
  Element b;
  Element x;
  uint32_t depth;
  Layout layout;
  bool is_fused;  // the whole step is one instruction
};

namespace forms {

#define CLPEAK_FORM(name, step, a, b, x, depth, layout, is_fused)                   \
  constexpr Form name {                                                             \
    Step::step, Element::a, Element::b, Element::x, depth, Layout::layout, is_fused \
  }

CLPEAK_FORM(fp32_fused, accumulate, f32, f32, f32, 1, lanes, true);
CLPEAK_FORM(fp64_fused, accumulate, f64, f64, f64, 1, lanes, true);
CLPEAK_FORM(fp16_fused, accumulate, f16, f16, f16, 1, lanes, true);
CLPEAK_FORM(fp32_scaled, scale, f32, f32, f32, 1, lanes, false);
CLPEAK_FORM(fp64_scaled, scale, f64, f64, f64, 1, lanes, false);
CLPEAK_FORM(mixed, accumulate, f16, f16, f32, 1, lanes, true);
CLPEAK_FORM(bf16_dot, accumulate, bf16, bf16, f32, 2, lanes, true);
CLPEAK_FORM(fp8_dot, accumulate, e4m3, e4m3, f32, 4, lanes, true);

CLPEAK_FORM(int32_fused, accumulate, s32, s32, s32, 1, lanes, true);
CLPEAK_FORM(int32_summed, accumulate, s32, s32, s32, 1, lanes, false);
CLPEAK_FORM(int32_scaled, scale, s32, s32, s32, 1, lanes, false);
CLPEAK_FORM(int32_even_lanes, scale, s32, s32, s32, 1, even_lanes, false);
CLPEAK_FORM(u8_s8_dot, accumulate, u8, s8, s32, 4, lanes, true);
CLPEAK_FORM(s8_dot, accumulate, s8, s8, s32, 4, lanes, true);
CLPEAK_FORM(s16_dot, accumulate, s16, s16, s32, 2, lanes, true);
CLPEAK_FORM(s16_dot_summed, accumulate, s16, s16, s32, 2, lanes, false);
CLPEAK_FORM(s16_dot_wide, accumulate, s16, s16, s64, 4, lanes, true);

CLPEAK_FORM(fp32_divide, divide, f32, f32, f32, 1, lanes, true);
CLPEAK_FORM(fp64_divide, divide, f64, f64, f64, 1, lanes, true);
CLPEAK_FORM(int64_divide, quotient, u64, u64, u64, 1, lanes, false);
CLPEAK_FORM(fp32_root, root, f32, f32, f32, 1, lanes, false);
CLPEAK_FORM(fp64_root, root, f64, f64, f64, 1, lanes, false);

CLPEAK_FORM(s8_mmla, accumulate, s8, s8, s32, 8, two_by_two, true);
CLPEAK_FORM(bf16_mmla, accumulate, bf16, bf16, f32, 4, two_by_two, true);
CLPEAK_FORM(s8_outer, accumulate, s8, s8, s32, 4, outer_product, true);
CLPEAK_FORM(bf16_outer, accumulate, bf16, bf16, f32, 2, outer_product, true);
CLPEAK_FORM(fp16_outer, accumulate, f16, f16, f32, 2, outer_product, true);
CLPEAK_FORM(fp32_outer, accumulate, f32, f32, f32, 1, outer_product, true);
CLPEAK_FORM(s8_tile, accumulate, s8, s8, s32, 64, amx_tile, true);
CLPEAK_FORM(bf16_tile, accumulate, bf16, bf16, f32, 32, amx_tile, true);
CLPEAK_FORM(fp16_tile, accumulate, f16, f16, f32, 32, amx_tile, true);

#undef CLPEAK_FORM

}  // namespace forms
}  // namespace clpeak::cpu
