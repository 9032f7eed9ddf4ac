"""The tiles that suit a matrix product (GEMM)."""

import dataclasses
from ctypes import c_uint32
from typing import Unpack

from . import _arguments
from ._check import check, made_by
from ._convert import from_list, from_struct, to_options, to_struct
from ._documents import Document
from ._enums import Fields
from ._library import c, lib
from ._listing import Listing
from ._options import TileOptions
from ._profile import Profile
from ._records import GemmShape, Tile

__all__ = ["TileList", "TileOptions", "parse_gemm_shape", "tile_fields", "tiles"]


@dataclasses.dataclass(frozen=True)
class TileList(Listing[Tile]):
    """A sequence of tiles, the best first."""

    def to_json(self) -> str:
        return str(Document(lib.clpeak_tile_list_to_json, self._handle.pointer))


def parse_gemm_shape(sizes: str, transposes: str = "nn") -> GemmShape:
    """From sizes such as "512x512x64"."""
    shape = c.GemmShape()
    check(
        lib.clpeak_gemm_shape_parse(
            None, _arguments.text(sizes), _arguments.text(transposes), shape
        )
    )
    return from_struct(GemmShape, shape)


def tile_fields(**options: Unpack[TileOptions]) -> Fields:
    """What to make the profile with, for `tiles` with the same keywords."""
    bits = c_uint32()
    check(lib.clpeak_tile_fields(None, to_options(TileOptions, options), bits))
    return Fields(bits.value)


def tiles(profile: Profile, shape: GemmShape, /, **options: Unpack[TileOptions]) -> TileList:
    """The model's own tiles, or those of `among`, in the order of their predicted times."""
    asked = (
        to_struct(Profile, profile),
        to_struct(GemmShape, shape),
        to_options(TileOptions, options),
    )
    made = made_by(lib.clpeak_tile_list_destroy, lib.clpeak_profile_tiles, *asked)
    return TileList(from_list(Tile, lib.clpeak_tile_list_at, made.pointer), made)
