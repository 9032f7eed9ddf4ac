"""The kernels to audit, and the work that the library counts for each."""

import json
from dataclasses import dataclass
from pathlib import Path

from .model import Role


@dataclass(frozen=True)
class Family:
    work: tuple[Role, ...]
    unit: str
    loops: bool = True


FAMILIES = {
    "arithmetic": Family((Role.MULTIPLY_ADD,), "operations"),
    "matrix": Family((Role.MATRIX,), "operations"),
    "local_read": Family((Role.LOCAL_LOAD,), "bytes"),
    "global_read": Family((Role.GLOBAL_LOAD,), "bytes"),
    "chase": Family((Role.GLOBAL_LOAD,), "steps"),
    "stream": Family((Role.GLOBAL_LOAD, Role.GLOBAL_STORE), "bytes", loops=False),
    "stream_read": Family((Role.GLOBAL_LOAD,), "bytes", loops=False),
    "image": Family((Role.IMAGE_LOAD,), "bytes", loops=False),
}


@dataclass(frozen=True)
class Kernel:
    name: str
    target: str
    file: Path
    family: Family
    counted: int  # in a trip, in the family's unit
    constants: tuple[int, ...]  # by specialisation constant number
    product: int  # the operations of one product of tiles


def read_manifest(folder: Path) -> list[Kernel]:
    return [
        Kernel(
            entry["name"],
            entry["target"],
            folder / entry["file"],
            FAMILIES[entry["family"]],
            entry["counted"],
            tuple(entry["constants"]),
            entry["product"] if entry["family"] == "matrix" else 0,
        )
        for entry in json.loads((folder / "manifest.json").read_text())
    ]
