"""Times `clpeak report` on made-up fleets, and checks whom it names.

Usage: fleet_scaling.py CLPEAK RUN.json [SIZE...]

Each report has the first 100 measured rows of RUN.json's device with the most of them, each with 2%
of normal noise. One device is 10% slow.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any


def write_fleet(run: dict[str, Any], size: int, folder: Path) -> str:
    measured = [entry for entry in run["entries"] if "value" in entry]
    selector = Counter(entry["selector"] for entry in measured).most_common(1)[0][0]
    rows = [entry for entry in measured if entry["selector"] == selector][:100]
    noise = random.Random(size)
    slow = noise.randrange(size)
    for index in range(size):
        entries = []
        for row in rows:
            rate = noise.gauss(1, 0.02) * (0.9 if index == slow else 1)
            is_time = row["category"] == "latency"
            entries.append(row | {"value": row["value"] * (1 / rate if is_time else rate)})
        report = run | {"host": f"node{index}", "entries": entries}
        (folder / f"{index}.json").write_text(json.dumps(report, separators=(",", ":")))
    return f"node{slow}"


def time_report(clpeak: str, folder: Path, slow: str) -> float:
    command: list[str | Path] = [
        clpeak,
        "report",
        *folder.glob("*.json"),
        "--html",
        folder / "page.html",
    ]
    start = time.perf_counter()
    fleet = json.loads(subprocess.check_output([*command, "--json-file", "-"]))
    seconds = time.perf_counter() - start
    named = [outlier["host"] for outlier in fleet["outliers"]]
    if named != [slow]:
        sys.exit(f"{slow} is the slow one, but it named {named}")
    return seconds


def main(clpeak: str, sample: str, *given: str) -> None:
    run = json.loads(Path(sample).read_text())
    sizes = [int(size) for size in given or (1000, 10000)]
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in sizes]
        fleets = [(at, write_fleet(run, size, at)) for size, at in zip(sizes, folders, strict=True)]
        os.sync()
        # In turns, so that a busy spell of the machine falls on every size.
        rounds = [[time_report(clpeak, *fleet) for fleet in fleets] for _ in range(3)]
    times = [sorted(column) for column in zip(*rounds, strict=True)]
    for size, (least, middle, most) in zip(sizes, times, strict=True):
        print(f"{size}: {middle:.2f} s ({least:.2f} to {most:.2f}), {middle / times[0][1]:.1f} x")


if __name__ == "__main__":
    main(*sys.argv[1:])
