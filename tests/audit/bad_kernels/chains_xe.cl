// Two chains of multiply-adds. The test fills in the gaps, honestly or not.
kernel void $name(global float* data, float a, float b, uint trips) {
  data += 16 * get_global_id(0);
  float x = data[0];
  float y = data[1];
  _Pragma("unroll 1") for (uint left = trips; left != 0; --left) {
    x = fma(x, a, b);
    y = $step;
    $extra
  }
  data[0] = x;
  data[1] = y;
}
