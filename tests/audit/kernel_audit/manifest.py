"""The kernels to audit, and the work that the library counts for each."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .model import Role


@dataclass(frozen=True)
class Family:
    work: tuple[Role, ...]
    unit: str
    loops: bool = True
    is_cpu: bool = False


FAMILIES = {
    "arithmetic": Family((Role.MULTIPLY_ADD,), "operations"),
    "matrix": Family((Role.MATRIX,), "operations"),
    "local_read": Family((Role.LOCAL_LOAD,), "bytes"),
    "global_read": Family((Role.GLOBAL_LOAD,), "bytes"),
    "chase": Family((Role.GLOBAL_LOAD,), "steps"),
    "stream": Family((Role.GLOBAL_LOAD, Role.GLOBAL_STORE), "bytes", loops=False),
    "stream_read": Family((Role.GLOBAL_LOAD,), "bytes", loops=False),
    "image": Family((Role.IMAGE_LOAD,), "bytes", loops=False),
    "cpu_arithmetic": Family((Role.MULTIPLY_ADD,), "operations", is_cpu=True),
    "cpu_matrix": Family((Role.MATRIX,), "operations", is_cpu=True),
    "cpu_divide": Family((Role.DIVIDE,), "operations", is_cpu=True),
    "cpu_root": Family((Role.ROOT,), "operations", is_cpu=True),
}


@dataclass(frozen=True)
class Kernel:
    name: str
    target: str
    file: Path
    family: Family
    counted: int  # in a trip, in the family's unit
    constants: tuple[int, ...] = ()  # by specialisation constant number
    product: int = 0  # the operations of one product of tiles
    # The rest is for a CPU's kernels.
    chains: int = 0
    is_fused: bool = False  # a step is one instruction
    address: int = 0  # of the function in the file
    vector_bytes: int = 0  # at which a scalable kernel was counted


def kernel_of(entry: dict[str, Any], folder: Path) -> Kernel:
    family = FAMILIES[entry["family"]]
    kernel = Kernel(
        entry["name"], entry["target"], folder / entry["file"], family, entry["counted"]
    )
    if family.is_cpu:
        keys = ("chains", "is_fused", "address", "vector_bytes")
        return replace(kernel, **{key: entry[key] for key in keys})
    product = entry["product"] if entry["family"] == "matrix" else 0
    return replace(kernel, constants=tuple(entry["constants"]), product=product)


def read_manifest(folder: Path) -> list[Kernel]:
    entries = json.loads((folder / "manifest.json").read_text())
    return [kernel_of(entry, folder) for entry in entries]
