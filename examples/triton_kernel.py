"""A plain Triton GEMM, C = A times the transpose of B, in fp16 with fp32 sums."""

import torch
import triton
import triton.language as tl


@triton.jit  # type: ignore[misc]
def gemm(
    a: tl.tensor,
    b: tl.tensor,
    c: tl.tensor,
    m: int,
    n: int,
    k: int,
    tile_m: tl.constexpr,
    tile_n: tl.constexpr,
    tile_k: tl.constexpr,
) -> None:
    # Tiles are taken in bands of eight rows, so that neighbours share their operands in the cache.
    band, place = (
        tl.program_id(0) // (8 * tl.cdiv(n, tile_n)),
        tl.program_id(0) % (8 * tl.cdiv(n, tile_n)),
    )
    height = min(tl.cdiv(m, tile_m) - 8 * band, 8)
    rows = (8 * band + place % height) * tile_m + tl.arange(0, tile_m)
    columns = place // height * tile_n + tl.arange(0, tile_n)
    depth = tl.arange(0, tile_k)
    from_a = a + (rows % m)[:, None] * k + depth[None, :]
    from_b = b + (columns % n)[None, :] * k + depth[:, None]
    sums = tl.zeros((tile_m, tile_n), dtype=tl.float32)
    for step in range(tl.cdiv(k, tile_k)):
        inside = depth < k - step * tile_k
        left = tl.load(from_a, mask=inside[None, :], other=0.0)
        right = tl.load(from_b, mask=inside[:, None], other=0.0)
        sums = tl.dot(left, right, sums)
        from_a += tile_k
        from_b += tile_k
    in_c = (rows < m)[:, None] & (columns < n)[None, :]
    tl.store(c + rows[:, None] * n + columns[None, :], sums.to(tl.float16), mask=in_c)


def operands(m: int, n: int, k: int) -> list[torch.Tensor]:
    sizes = [(m, k), (n, k), (m, n)]
    return [torch.randn(size, device="cuda", dtype=torch.float16) for size in sizes]


def tile_count(arguments: dict[str, int]) -> tuple[int]:
    across = triton.cdiv(arguments["n"], arguments["tile_n"])
    return (triton.cdiv(arguments["m"], arguments["tile_m"]) * across,)
