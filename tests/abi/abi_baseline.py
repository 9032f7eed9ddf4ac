"""Holds the C headers against baseline.txt, or renews it."""

import argparse
import sys
from pathlib import Path

from header_facts import Facts, read_headers

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parent.parent / "include"
BASELINE = HERE / "baseline.txt"
RENEW = "python3 tests/abi/abi_baseline.py --renew"


def load(path: Path) -> Facts:
    lines = [line for line in path.read_text().splitlines() if not line.startswith("#")]
    return dict(line.split(" = ", 1) for line in lines)


def offset(field: str) -> int:
    return int(field.split()[0])


def save(facts: Facts, path: Path) -> None:
    def place(key: str) -> tuple[str, int, str]:
        kind, name = key.split()
        return name.partition(".")[0], offset(facts[key]) if kind == "field" else -1, kind

    lines = [f"{key} = {facts[key]}\n" for key in sorted(facts, key=place)]
    path.write_text("".join([f"# Written by: {RENEW}\n", *lines]))


def compare(old: Facts, new: Facts) -> tuple[list[str], list[str]]:
    """Returns the changes that break programs built before them, and those that only add."""
    breaks = [f"{key} is gone" for key in old if key not in new]
    additions = []
    for key, value in new.items():
        kind, name = key.split()
        if key not in old:
            old_size = int(old.get(f"size {name.partition('.')[0]}", 0))
            # In old padding, struct_size could not tell whether the field is there.
            if kind == "field" and offset(value) < old_size:
                breaks.append(f"{key} starts within the struct's old {old_size} bytes")
            else:
                additions.append(f"{key} is new")
        elif value != old[key]:
            grew = kind == "size" and int(value) > int(old[key])
            (additions if grew else breaks).append(f"{key} was {old[key]} and is {value}")
    return breaks, additions


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--renew", action="store_true", help="record additions")
    parser.add_argument("--allow-breaks", action="store_true", help="with --renew, breaks too")
    parser.add_argument("--include", type=Path, default=INCLUDE)
    parser.add_argument("--baseline", type=Path, default=BASELINE)
    options = parser.parse_args()

    facts = read_headers(options.include)
    breaks, additions = compare(load(options.baseline), facts)
    for label, changes in ("break", breaks), ("addition", additions):
        for change in changes:
            print(f"{label}: {change}")
    if breaks and not (options.renew and options.allow_breaks):
        print("Undo the breaks. Before a release or with a new soname, renew with --allow-breaks.")
        return 1
    if options.renew:
        save(facts, options.baseline)
    elif additions:
        print(f"These are compatible. Record them with: {RENEW}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
