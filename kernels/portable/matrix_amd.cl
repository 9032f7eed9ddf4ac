// AMD's 16 by 16 products for matrix.cl. INSTRUCTION is the built-in, from lib/gpu/hip/matrices.cpp.
//
// A wave's lanes form groups of 16. Lane n of a group holds a part of row n of A and of column n of B.
// Which k a group's part stands for differs between instructions, but always alike for A and B, so
// dealing the parts out in order gives the same sum.

#define LANE (LOCAL_ITEM % TEAM)
#define TEAM_NUMBER (ITEM / TEAM)
#define LANE_GROUPS (TEAM / 16)
#define PARTS (HOLDS_WHOLE_ROWS ? 1 : LANE_GROUPS)

// Each built-in wants these words as a type of its own. Any beyond them are zero.
template <uint count>
struct part_t {
  template <class Operand>
  __device__ operator Operand() const {
    struct {
      uint words[sizeof(Operand) / 4];
    } padded = {};
    static_assert(sizeof words <= sizeof padded, "the instruction takes less than a part");
    UNROLLED for (uint word = 0; word < count; ++word) { padded.words[word] = words[word]; }
    return __builtin_bit_cast(Operand, padded);
  }

  uint words[count];
};
typedef part_t<A_WORDS / 16 / PARTS> a_t;
typedef part_t<B_WORDS / 16 / PARTS> b_t;

template <class Part>
FUNCTION Part load_part(const uint* tile) {
  Part part;
  const uint count = sizeof part / 4;
  UNROLLED for (uint word = 0; word < count; ++word) {
    part.words[word] = tile[(LANE % 16 * PARTS + LANE / 16 % PARTS) * count + word];
  }
  return part;
}
#define LOAD_A load_part<a_t>
#define LOAD_B load_part<b_t>

#if C_IS_f64
typedef double sum_t;
#elif C_IS_f16
typedef half sum_t;
#elif C_IS_s32
typedef int sum_t;
#else
typedef float sum_t;
#endif
typedef vector_of<sum_t, 16 / LANE_GROUPS> c_t;
#define ZERO_SUMS c_t(0)

FUNCTION uint row_of_sum(uint index) {
  const uint group = LANE / 16;
#if HOLDS_WHOLE_ROWS || C_IS_f64
  return index * LANE_GROUPS + group;
#elif IS_WMMA
  return group % 2 * 8 + group / 2 * 4 + index;
#else
  return group * 4 + index;
#endif
}

FUNCTION void STORE_C(uint* tile, c_t sums) {
  UNROLLED for (uint index = 0; index < 16 / LANE_GROUPS; ++index) {
    ((sum_t*)tile)[row_of_sum(index) * 16 + LANE % 16] = sums[index] * SUM_SCALE;
  }
}

#if SPARSE
#define AND_PATTERN(pattern) , pattern
#else
#define AND_PATTERN(pattern)
#endif

#if IS_WMMA && C_IS_s32
#define MULTIPLY(a, b, c, pattern) INSTRUCTION(true, a, true, b, c AND_PATTERN(pattern), false)
#elif IS_WMMA
#define MULTIPLY(a, b, c, pattern) INSTRUCTION(a, b, c AND_PATTERN(pattern))
#elif SPARSE
#define MULTIPLY(a, b, c, pattern) INSTRUCTION(a, b, c, pattern, 0, 0)
#elif A_IS_e2m1
#define MULTIPLY(a, b, c, pattern) INSTRUCTION(a, b, c, 4, 4, 0, a_scales, 0, b_scales)
#elif K == 128
// The same instruction for 8-bit floats, with scales of 1.
#if A_IS_e5m2
#define FORMAT 1
#else
#define FORMAT 0
#endif
#define MULTIPLY(a, b, c, pattern) INSTRUCTION(a, b, c, FORMAT, FORMAT, 0, 127, 0, 127)
#else
#define MULTIPLY(a, b, c, pattern) INSTRUCTION(a, b, c, 0, 0, 0)
#endif
