"""AMX's instructions do not show their tiles' shape, so it is read from the kernel's data."""

import re
import struct
from pathlib import Path

from . import objdump
from .manifest import Kernel
from .model import UnreadableError
from .tools import Tools

TILE_ROWS, TILE_ROW_BYTES = 16, 64
FULL_TILES = struct.pack("<B15x8H16x8B8x", 1, *[TILE_ROW_BYTES] * 8, *[TILE_ROWS] * 8)
LOAD_OF_SHAPES = re.compile(r"ldtilecfg \[rip[^]]*\] +# ([0-9a-f]+).*")


def disassemble(kernels: list[Kernel], tools: Tools, scratch: Path) -> list[str]:
    """objdump's text, with the bytes that each ldtilecfg loads in place of their address."""

    def with_bytes(load: re.Match[str]) -> str:
        start = int(load[1], 16)
        span = f"--start-address={start}", f"--stop-address={start + len(FULL_TILES)}"
        dump = tools.run(objdump.binutil("x86_64", "objdump"), "-s", *span, kernels[0].file)
        rows = re.findall(r"^ [0-9a-f]+ (.{36})", dump, re.MULTILINE)
        return "ldtilecfg " + "".join(rows).replace(" ", "")[: 2 * len(FULL_TILES)]

    texts = objdump.disassemble(kernels, tools, scratch)
    return [LOAD_OF_SHAPES.sub(with_bytes, text) for text in texts]


def require_full_tiles(text: str) -> None:
    if "tmm" in text and set(re.findall(r"ldtilecfg (\S+)", text)) != {FULL_TILES.hex()}:
        raise UnreadableError("the tiles may be smaller than 16 rows of 64 bytes")
