"""Times a grid of tiles of the example's Triton kernel on a card, as a table for score_tiles.py.

Usage: time_triton_grid.py TABLE.csv MxNxK...
"""

import csv
import itertools
import multiprocessing
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples"))
import torch
from triton.runtime.errors import OutOfResources
from triton_kernel import gemm, operands, tile_count

Tile = tuple[int, int, int, int, int]
COLUMNS = ["m", "n", "k", "tile_m", "tile_n", "tile_k", "warps", "stages", "microseconds"]
GRID = itertools.product((16, 32, 64, 128, 256), (32, 64, 128, 256), (32, 64, 128), (4, 8), (3, 4))


def launch(matrices: list[torch.Tensor], shape: list[int], tile: Tile) -> None:
    gemm[tile_count](*matrices, *shape, *tile[:3], num_warps=tile[3], num_stages=tile[4])


def compiles(tile: Tile) -> bool:
    try:
        launch(operands(256, 256, 256), [256, 256, 256], tile)
    except OutOfResources:
        return False
    return True


def microseconds(
    matrices: list[torch.Tensor], shape: list[int], tile: Tile, flush: torch.Tensor
) -> float:
    """The median of seven calls with the cache flushed, by the device's clock."""
    events = [[torch.cuda.Event(enable_timing=True) for _ in range(2)] for _ in range(7)]
    launch(matrices, shape, tile)
    for start, end in events:
        flush.zero_()
        start.record()
        launch(matrices, shape, tile)
        end.record()
    torch.cuda.synchronize()
    return float(statistics.median(1e3 * start.elapsed_time(end) for start, end in events))


def main() -> None:
    # More sums than this for each thread spill from the registers.
    tiles = [tile for tile in GRID if tile[0] * tile[1] <= 256 * 32 * tile[3]]
    with multiprocessing.get_context("spawn").Pool() as pool:
        tiles = list(itertools.compress(tiles, pool.map(compiles, tiles, 1)))
    flush = torch.empty(1 << 29, device="cuda", dtype=torch.uint8)
    with Path(sys.argv[1]).open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(COLUMNS)
        for text in sys.argv[2:]:
            shape = [int(size) for size in text.split("x")]
            a, b, c = matrices = operands(*shape)
            right = a @ b.T
            for tile in tiles:
                c.zero_()
                time = microseconds(matrices, shape, tile, flush)
                if (c - right).abs().max() > 0.01 * right.abs().max():
                    sys.exit(f"{text} is wrong with {tile}")
                table.writerow([*shape, *tile, f"{time:.2f}"])


if __name__ == "__main__":
    main()
