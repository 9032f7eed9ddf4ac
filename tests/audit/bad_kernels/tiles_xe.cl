// A round of 16 matrix products. The test fills in the gaps, honestly or not.
#define SUMS $sums
#define EACH(index, count) _Pragma("unroll") for (uint index = 0; index < count; ++index)

int8 __attribute__((overloadable)) intel_sub_group_i8_i8_matrix_mad_k32(int8 a, int8 b, int8 sums);

__attribute__((intel_reqd_sub_group_size(8))) kernel void $name(global int8* data, uint trips) {
  data += 32 * get_global_id(0);
  int8 a[4];
  int8 b[4];
  int8 sums[SUMS];
  EACH(tile, 4) {
    a[tile] = data[tile];
    b[tile] = data[4 + tile];
  }
  EACH(sum, SUMS) sums[sum] = data[8 + sum];
  _Pragma("unroll 1") for (uint left = trips; left != 0; --left) {
    EACH(product, 16) {
      sums[product % SUMS] =
          intel_sub_group_i8_i8_matrix_mad_k32(a[$a_tile], b[product % 4], sums[product % SUMS]);
    }
    $extra
  }
  EACH(sum, $kept) data[sum] = sums[sum];
}
