"""The instruction sets that the audit reads."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path

from . import sass, spirv
from .manifest import Kernel
from .model import Code
from .tools import Tools


@dataclass(frozen=True)
class Reader:
    suffix: str  # of the files that it takes
    tools: tuple[str, ...]
    batch_of: Callable[[Kernel], Hashable]  # equal for kernels that are compiled together
    disassemble: Callable[[list[Kernel], Tools, Path], list[str]]  # given a scratch folder
    parse: Callable[[str], Code]


READERS = {
    "sass": Reader(".ptx", ("ptxas", "nvdisasm"), sass.batch_of, sass.disassemble, sass.parse),
    "spirv": Reader(
        ".spv", ("spirv-opt", "spirv-dis"), lambda kernel: kernel, spirv.disassemble, spirv.parse
    ),
}
