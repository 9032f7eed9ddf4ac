"""The base of the lists that the library returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar, overload

from ._library import Handle

T = TypeVar("T")


@dataclass(frozen=True)
class Listing(Sequence[T]):
    """Copies of a list's items. The original is kept for the library to save or search."""

    _items: tuple[T, ...]
    _handle: Handle = field(repr=False, compare=False)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)
