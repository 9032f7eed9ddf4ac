"""Kernel Tuner on an OpenCL driver for the CPU, such as PoCL. It starts from libclpeak's tile,
stops near the roofline, and keeps the result in the tuning database.

Usage: kernel_tuner_gemm.py [SHARE]. The search ends at that share of the roofline: 0.5 by default.
"""

import sys

import numpy as np
from kernel_tuner import tune_kernel

import clpeak

# Each work-item keeps two vectors times nr sums in registers. The matrices are in columns.
SOURCE = """
typedef float vector __attribute__((ext_vector_type(mr / 2), aligned(4)));
kernel void multiply(global float* c, global const float* a, global const float* b, int m, int k) {
  const int row = get_global_id(0) * mr, column = get_global_id(1) * nr;
  vector upper[nr] = {0}, lower[nr] = {0};
  for (int step = 0; step < k; ++step) {
    global const vector* halves = (global const vector*)(a + step * m + row);
    #pragma unroll
    for (int j = 0; j < nr; ++j) {
      upper[j] += halves[0] * b[(column + j) * k + step];
      lower[j] += halves[1] * b[(column + j) * k + step];
    }
  }
  #pragma unroll
  for (int j = 0; j < nr; ++j) {
    global vector* halves = (global vector*)(c + (column + j) * m + row);
    halves[0] = upper[j];
    halves[1] = lower[j];
  }
}
"""
M, N, K = 480, 1680, 250  # whole multiples of every tile that is tried
good_enough = float(sys.argv[1]) if len(sys.argv) > 1 else 0.5

profile = clpeak.profile("opencl:0", fields=clpeak.tile_fields())
shape = clpeak.GemmShape(m=M, n=N, k=K)
tile = clpeak.tiles(profile, shape)[0]
if tile.mr == 0:
    sys.exit(f"this kernel is for a CPU, and {profile.device.name} is none")
job = clpeak.routine_job("GEMM", "single", clpeak.Dimensions(m=M, n=N, k=K))
roofline = profile.estimate(job).seconds

random = np.random.default_rng(1)
a, b = (random.integers(4, size=size).astype(np.float32) for size in ((K, M), (N, K)))
arguments = [np.zeros((N, M), np.float32), a, b, np.int32(M), np.int32(K)]
seconds: dict[str, float] = {}
# Our tile comes first, and then narrower ones, which a compiler may handle better.
for nr in (width for width in (14, 12, 8, 6, 4) if width <= tile.nr):
    space = {"mr": [tile.mr], "nr": [nr], "block_size_x": [1, 3], "block_size_y": [1]}
    results, _ = tune_kernel(
        "multiply",
        SOURCE,
        (M, N),
        arguments,
        space,
        grid_div_x=["mr", "block_size_x"],
        grid_div_y=["nr"],
        answer=[b @ a, None, None, None, None],
        lang="OpenCL",
        platform=profile.device.platform_index,
        quiet=True,
    )
    for result in results:
        seconds[" ".join(f"{name}={result[name]}" for name in space)] = result["time"] / 1e3
    if roofline / min(seconds.values()) >= good_enough:
        break

best = min(seconds, key=seconds.__getitem__)
trials = tuple(clpeak.Trial(parameters=text, seconds=time) for text, time in seconds.items())
entry = clpeak.TuningEntry(
    kernel="example_multiply",
    precision=clpeak.Precision.SINGLE,
    tuner="Kernel Tuner",
    shape=shape,
    parameters=best,
    trials=trials,
)
clpeak.tuning_store(entry, profile.device)
print(f"Of {len(seconds)} sets, {best} is best: {roofline / seconds[best]:.0%} of the roofline.")
