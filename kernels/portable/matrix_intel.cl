// Intel's XMX for matrix.cl: cl_intel_subgroup_matrix_multiply_accumulate and its tf32 sibling.
// A team is a sub-group. A work-item holds one column of B and of the sums, and its share of each
// row of A, which is eight words long.

#undef KERNEL
#define KERNEL __attribute__((intel_reqd_sub_group_size(TEAM))) __kernel void KERNEL_NAME

// A's parts are dealt out in turn. Those of tf32 span two rows at once.
#if A_IS_tf32
#define A_PART float
#define A_PARTS 4
#elif TEAM == 8
#define A_PART int
#define A_PARTS 8
#else
#define A_PART short
#define A_PARTS 8
#endif

#if A_IS_tf32
#define B_PART float
#else
#define B_PART int
#endif

#if C_IS_s32
#define C_PART int
#elif C_IS_f16
#define C_PART half
#else
#define C_PART float
#endif

#if A_IS_tf32
#define MATRIX_MAD intel_sub_group_tf32_tf32_matrix_mad_k8
#elif A_IS_f16
#define MATRIX_MAD intel_sub_group_f16_f16_matrix_mad_k16
#elif A_IS_bf16
#define MATRIX_MAD intel_sub_group_bf16_bf16_matrix_mad_k16
#elif A_IS_s8
#define MATRIX_MAD intel_sub_group_i8_i8_matrix_mad_k32
#else
#define MATRIX_MAD intel_sub_group_i4_i4_matrix_mad_k64
#endif

typedef PASTE(A_PART, A_PARTS) a_t;
typedef PASTE(B_PART, 8) b_t;
typedef PASTE(C_PART, 8) c_t;

// Only Intel's own front end declares it.
c_t __attribute__((overloadable)) MATRIX_MAD(a_t a, b_t b, c_t sums);

#define COLUMN get_sub_group_local_id()
#define TEAM_NUMBER (GROUP * get_num_sub_groups() + get_sub_group_id())
#define ZERO_SUMS ((c_t)0)
#define MULTIPLY(a, b, sums, pattern) MATRIX_MAD(a, b, sums)

FUNCTION a_t LOAD_A(GLOBAL const uint* words) {
  GLOBAL const A_PART* parts = (GLOBAL const A_PART*)words + COLUMN;
#if A_PARTS == 4
  return (a_t)(parts[0], parts[TEAM], parts[2 * TEAM], parts[3 * TEAM]);
#else
  return (a_t)(parts[0], parts[TEAM], parts[2 * TEAM], parts[3 * TEAM], parts[4 * TEAM],
               parts[5 * TEAM], parts[6 * TEAM], parts[7 * TEAM]);
#endif
}

FUNCTION b_t LOAD_B(GLOBAL const uint* words) {
  return ((GLOBAL const b_t*)words)[COLUMN];
}

FUNCTION void STORE_C(GLOBAL uint* words, c_t sums) {
  const union {
    c_t whole;
    C_PART row[M];
  } column = {sums};
  UNROLLED for (uint row = 0; row < M; ++row) {
    ((GLOBAL C_PART*)words)[row * N + COLUMN] = column.row[row];
  }
}
