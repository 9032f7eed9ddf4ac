"""What changed between two runs."""

from dataclasses import dataclass

from . import _structs as c
from ._arguments import FilePath
from ._convert import from_list
from ._documents import Document
from ._enums import ChangeKind
from ._errors import check
from ._library import Handle, lib
from ._listing import Listing
from ._records import Result
from ._report import Report, load_report


@dataclass(frozen=True, kw_only=True)
class Change:
    """A `ratio` above 1 is better, for times too. A side is None if its run lacks the row."""

    kind: ChangeKind
    ratio: float
    noise: float
    note: str
    before: Result | None
    after: Result | None


@dataclass(frozen=True)
class Comparison(Listing[Change]):
    """A sequence of changes: one for each row that either run measured."""

    def to_json(self) -> str:
        return str(Document(lib.clpeak_comparison_to_json, self._handle.pointer))

    def save(self, path: FilePath) -> None:
        """Writes the JSON, replacing a file atomically."""
        Document(lib.clpeak_comparison_to_json, self._handle.pointer).save(path)


def _handle_of(run: Report | FilePath) -> Handle:
    return (run if isinstance(run, Report) else load_report(run))._handle


def compare(
    before: Report | FilePath, after: Report | FilePath, *, any_device: bool = False
) -> Comparison:
    """`any_device` also pairs a backend's devices whose names differ, in their order."""
    earlier, later = _handle_of(before), _handle_of(after)
    options = c.CompareOptions(any_device=bool(any_device))
    made = Handle(lib.clpeak_comparison_destroy)
    check(lib.clpeak_compare(None, earlier.pointer, later.pointer, options, made.pointer))
    size = lib.clpeak_comparison_size(made.pointer)
    return Comparison(from_list(Change, size, lib.clpeak_comparison_at, made.pointer), made)
