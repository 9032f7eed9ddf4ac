// Apple's 8 by 8 products for matrix.cl.

#if A_IS_f32
typedef float factor_t;
#elif A_IS_bf16
typedef bfloat factor_t;
#else
typedef half factor_t;
#endif
#if C_IS_f16
typedef half sum_t;
#else
typedef float sum_t;
#endif
typedef simdgroup_matrix<factor_t, 8, 8> a_t;
typedef a_t b_t;
typedef simdgroup_matrix<sum_t, 8, 8> c_t;

#define TEAM_NUMBER (ITEM / TEAM)
#define ZERO_SUMS make_filled_simdgroup_matrix<sum_t, 8, 8>(0)

FUNCTION a_t load_tile(GLOBAL const uint* words, bool by_columns) {
  a_t tile;
  simdgroup_load(tile, (GLOBAL const factor_t*)words, 8, ulong2(0), by_columns);
  return tile;
}
#define LOAD_A(words) load_tile(words, false)
#define LOAD_B(words) load_tile(words, true)
#define STORE_C(words, sums) simdgroup_store(sums, (GLOBAL sum_t*)(words), 8)

FUNCTION c_t MULTIPLY(a_t a, b_t b, c_t sums, uint) {
  c_t result;
  simdgroup_multiply_accumulate(result, a, b, sums);
  return result;
}
