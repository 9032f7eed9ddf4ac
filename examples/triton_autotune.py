"""Triton's autotuner, which times only the five configurations that libclpeak ranks best.

Usage: triton_autotune.py [MxNxK]. It needs an NVIDIA card, PyTorch and Triton.
"""

import itertools
import sys
from typing import Any

import torch
import triton
from triton_kernel import gemm, operands, tile_count

import clpeak

KERNEL: dict[str, Any] = {"type": "fp16", "uses_matrix_engine": True}
card = clpeak.profile("cuda:0", fields=clpeak.tile_fields(**KERNEL))
sides = (16, 32, 64, 128, 256)
configurations = [
    triton.Config({"tile_m": m, "tile_n": n, "tile_k": k}, num_warps=warps, num_stages=stages)
    for m, n, k, warps, stages in itertools.product(sides, sides[1:], (32, 64, 128), (4, 8), (3, 4))
]


def best_five(
    given: list[triton.Config], arguments: dict[str, Any], **_: Any
) -> list[triton.Config]:
    among = tuple(
        clpeak.Tile(**one.kwargs, threads=32 * one.num_warps, stages=one.num_stages)
        for one in given
    )
    shape = clpeak.GemmShape(m=arguments["m"], n=arguments["n"], k=arguments["k"])
    return [given[tile.index] for tile in clpeak.tiles(card, shape, **KERNEL, among=among, limit=5)]


tuned = triton.autotune(configurations, ["m", "n", "k"], {"early_config_prune": best_five})(gemm)
shape = clpeak.parse_gemm_shape(sys.argv[1] if len(sys.argv) > 1 else "4096x4096x4096")
m, n, k = shape.m, shape.n, shape.k
a, b, c = operands(m, n, k)
scalar = torch.zeros(1, device="cuda")


def multiply(repeats: int) -> None:
    for _ in range(repeats):
        tuned[tile_count](a, b, c, m, n, k)
    torch.cuda.synchronize()


def launch_nothing() -> None:
    scalar.zero_()
    torch.cuda.synchronize()


job = clpeak.Job(
    type=clpeak.DataType.FP16,
    uses_matrix_engine=True,
    operations=2 * m * n * k,
    bytes=2 * (m * k + k * n + m * n),
)
(timing,) = clpeak.time_in_turns(multiply, profile=card, job=job, probe=launch_nothing)
torch.testing.assert_close(c, a @ b.T, rtol=0.01, atol=0.01 * k**0.5)
print(f"Of {len(configurations)} configurations, 5 were timed. The best is {tuned.best_config}")
print(
    f"{1e6 * timing.seconds:.1f} us, {timing.share_of_roofline:.0%} of the roofline"
    + timing.is_busy * ", beside other work"
)
