// Intel's matrix functions in plain OpenCL C, from the specifications of
// cl_intel_subgroup_matrix_multiply_accumulate and of its tf32 sibling.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Word `word` of a row of A, over which the sub-group's work-items lie side by side.
static uint __attribute__((overloadable)) xmx_word(int part, uint word) {
  return sub_group_broadcast((uint)part, word);
}

static uint __attribute__((overloadable)) xmx_word(short part, uint word) {
  const uint bits = (ushort)part;
  return sub_group_broadcast(bits, 2 * word) | sub_group_broadcast(bits, 2 * word + 1) << 16;
}

static int xmx_integers(uint a, uint b, uint bits) {
  int sum = 0;
  for (uint shift = 0; shift < 32; shift += bits) {
    sum += ((int)(a << shift) >> (32 - bits)) * ((int)(b << shift) >> (32 - bits));
  }
  return sum;
}

static int xmx_i8(uint a, uint b) {
  return xmx_integers(a, b, 8);
}

static int xmx_i4(uint a, uint b) {
  return xmx_integers(a, b, 4);
}

static float xmx_f16(uint a, uint b) {
  return dot(convert_float2(as_half2(a)), convert_float2(as_half2(b)));
}

static float xmx_bf16(uint a, uint b) {
  return as_float(a << 16) * as_float(b << 16) +
         as_float(a & 0xffff0000) * as_float(b & 0xffff0000);
}

#define XMX_FUNCTION __attribute__((overloadable, noinline))

#define XMX_DEFINE(type, k, a_part, c_part, sum_t)                                        \
  c_part##8 XMX_FUNCTION intel_sub_group_##type##_##type##_matrix_mad_##k(                \
      a_part##8 a, int8 b, c_part##8 sums) {                                              \
    _Pragma("unroll 1") for (uint row = 0; row < 8; ++row) {                              \
      sum_t sum = sums.s0;                                                                \
      _Pragma("unroll") for (uint word = 0; word < 8; ++word) {                           \
        sum += xmx_##type(xmx_word(a.s0, word), b[word]);                                 \
      }                                                                                   \
      sums.s0 = sum;                                                                      \
      sums = sums.s12345670;                                                              \
      a = a.s12345670;                                                                    \
    }                                                                                     \
    return sums;                                                                          \
  }

XMX_DEFINE(i8, k32, int, int, int)
XMX_DEFINE(i4, k64, int, int, int)
XMX_DEFINE(f16, k16, int, float, float)
XMX_DEFINE(bf16, k16, int, float, float)
XMX_DEFINE(i8, k32, short, int, int)
XMX_DEFINE(i4, k64, short, int, int)
XMX_DEFINE(f16, k16, short, float, float)
XMX_DEFINE(bf16, k16, short, float, float)
XMX_DEFINE(f16, k16, short, half, float)

// The first eight work-items hold the even rows of A, and the others the odd ones.
float8 XMX_FUNCTION intel_sub_group_tf32_tf32_matrix_mad_k8(float4 a, float8 b, float8 sums) {
  _Pragma("unroll") for (uint row = 0; row < 8; ++row) {
    _Pragma("unroll") for (uint k = 0; k < 8; ++k) {
      sums[row] += sub_group_broadcast(a[row / 2], row % 2 * 8 + k) * b[k];
    }
  }
  return sums;
}
