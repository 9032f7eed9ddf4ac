typedef float sums_t __attribute__((ext_vector_type(4)));

extern "C" __attribute__((global)) void $name(const float* data, sums_t* out, unsigned trips) {
  data += 8 * __builtin_amdgcn_workitem_id_x();
  const float tiles[8] = {data[0], data[1], data[2], data[3], data[4], data[5], data[6], data[7]};
  sums_t sums = 0;
#pragma unroll 1
  for (; trips != 0; --trips) {
#pragma unroll
    for (int product = 0; product < 16; ++product) {
      sums = __builtin_amdgcn_mfma_f32_16x16x4f32(tiles[$a_tile], tiles[4 + product % 4], sums, 0, 0, 0);
    }
    $extra
  }
  out[__builtin_amdgcn_workitem_id_x()] = sums;
}
