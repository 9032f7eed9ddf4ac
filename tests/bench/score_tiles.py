"""Scores the model's picks against tables in which every tile was timed.

A pick's score is the table's best time over the pick's. The folder may hold `triton*.csv`, as
time_triton_grid.py writes them, and `xgemm-CARD.csv.gz`, with CLBlast's Xgemm at 4096 cubed.
Each table needs a profile in the folder `profiles` here, whose name ends its own.
"""

import argparse
import csv
import gzip
import json
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

Row = dict[str, str]
TILE = ("tile_m", "tile_n", "tile_k")
# The Xgemm tables hold one value for each of these.
FIXED = ("GEMMK", "KREG", "KWG", "KWI", "STRM", "STRN")


def ask(clpeak: Path, *words: str | Path) -> Any:
    done = subprocess.run([clpeak, *words, "--json-file", "-"], capture_output=True, check=True)
    return json.loads(done.stdout)


def scores_of_a_shape(clpeak: Path, profile: Path, shape: str, rows: list[Row]) -> list[float]:
    """Of the first pick and of the best of five: among the table's rows, and of our own tiles."""
    flags = ["tiles", "--profile", str(profile), "--shape", shape, "--type", "fp16", "--matrix"]
    times = [float(row["microseconds"]) for row in rows]
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as among:
        table = csv.DictWriter(among, [*TILE, "threads", "stages"], extrasaction="ignore")
        table.writeheader()
        table.writerows(row | {"threads": 32 * int(row["warps"])} for row in rows)
        among.flush()
        ranked = [
            times[tile["index"]] for tile in ask(clpeak, *flags, "--among", among.name)["tiles"]
        ]
    # A tile of our own is granted its best warps and stages, as other models' picks have been.
    best_of_size: dict[tuple[int, ...], float] = {}
    for time, row in sorted(zip(times, rows, strict=True), key=lambda pair: pair[0]):
        best_of_size.setdefault(tuple(int(row[name]) for name in TILE), time)
    sizes = [
        tuple(tile[name] for name in TILE) for tile in ask(clpeak, *flags, "--no-split")["tiles"]
    ]
    own = [best_of_size[size] for size in sizes if size in best_of_size]
    return [min(times) / min(picks[:count]) for picks in (ranked, own) for count in (1, 5)]


def score_triton(clpeak: Path, profile: Path, path: Path) -> None:
    by_shape = defaultdict(list)
    for row in csv.DictReader(path.read_text().splitlines()):
        by_shape["x".join(row[size] for size in "mnk")].append(row)
    scores = {
        shape: scores_of_a_shape(clpeak, profile, shape, rows) for shape, rows in by_shape.items()
    }
    scores["geometric mean"] = [*map(statistics.geometric_mean, zip(*scores.values(), strict=True))]
    print(f"{path.name:24}  among, first   of five  own, first   of five")
    for shape, line in scores.items():
        print(f"  {shape:24}" + "".join(f"{score:11.3f}" for score in line))


def score_xgemm(clpeak: Path, profile: Path, path: Path) -> float:
    flags = ["--no-database", "--kernel", "Xgemm", "--shape", "4096x4096x4096"]
    pick = ask(clpeak, "tuning", "--profile", profile, *flags)["sets"][0]["parameters"]
    pick = {name: str(value) for name, value in pick.items() if name not in FIXED}
    with gzip.open(path, "rt") as file:
        rows = list(csv.DictReader(file))
    best = min(float(row["milliseconds"]) for row in rows)
    # A pick outside the table scores 0.
    picked = [row for row in rows if pick.items() <= row.items()]
    score = best / float(picked[0]["milliseconds"]) if picked else 0
    print(f"{path.name:24}{score:7.3f}  " + " ".join(map("=".join, pick.items())))
    return score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clpeak", type=Path, default=Path("build/clpeak"))
    parser.add_argument("--profiles", type=Path, default=Path(__file__).parent / "profiles")
    options = parser.parse_args()

    def profile_for(table: Path) -> Path:
        return Path(options.profiles, table.name.split(".")[0].split("-")[-1] + ".json")

    for table in sorted(options.folder.glob("triton*.csv")):
        score_triton(options.clpeak, profile_for(table), table)
    tables = sorted(options.folder.glob("xgemm-*.csv.gz"))
    if scores := [score_xgemm(options.clpeak, profile_for(table), table) for table in tables]:
        print(f"Xgemm: median {statistics.median(scores):.3f}, lowest {min(scores):.3f}")


if __name__ == "__main__":
    main()
