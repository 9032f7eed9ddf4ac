extern "C" __attribute__((global)) void $name(float* data, float a, float b, unsigned trips) {
  data += 4 * __builtin_amdgcn_workitem_id_x();
  float x = data[0];
  float y = data[$second_seed];
#pragma unroll 1
  for (; trips != 0; --trips) {
    x = __builtin_fmaf(x, a, b);
    y = $second_step;
    $extra
  }
  data[0] = x;
  data[1] = $second_output;
}
