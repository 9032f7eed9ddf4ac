"""A survey of many runs: groups of like devices, and the members that stand out."""

from dataclasses import dataclass, field

from . import _arguments
from . import _structs as c
from ._arguments import FilePath, FilePaths
from ._call import Call
from ._context import Context
from ._convert import from_list
from ._documents import Document
from ._enums import Unit
from ._library import Handle, lib
from ._records import Device


@dataclass(frozen=True, kw_only=True)
class PeakRange:
    """One test's peaks across the `count` members of a group that measured it."""

    test: str
    unit: Unit
    median: float
    worst: float
    best: float
    count: int


@dataclass(frozen=True, kw_only=True)
class Group:
    """Devices with the same backend, name and number of compute units. `device` is the first."""

    member_count: int
    peaks: tuple[PeakRange, ...]
    device: Device


@dataclass(frozen=True, kw_only=True)
class Outlier:
    """A member that has `failed_rows`, or else is slow: at `ratio` of its group's median."""

    file: str
    host: str
    tests: str  # a selector; empty for the device as a whole
    ratio: float
    failed_rows: int
    device: Device


@dataclass(frozen=True)
class Fleet:
    run_count: int
    groups: tuple[Group, ...]
    outliers: tuple[Outlier, ...]  # the worst come first
    _handle: Handle = field(repr=False, compare=False)

    def to_json(self) -> str:
        return str(Document(lib.clpeak_fleet_to_json, self._handle.pointer))

    def to_html(self) -> str:
        """One page with plots, which needs no other file, no script and no network."""
        return str(Document(lib.clpeak_fleet_to_html, self._handle.pointer))

    def save(self, path: FilePath) -> None:
        """Writes the JSON, replacing a file atomically."""
        Document(lib.clpeak_fleet_to_json, self._handle.pointer).save(path)

    def save_html(self, path: FilePath) -> None:
        Document(lib.clpeak_fleet_to_html, self._handle.pointer).save(path)


def load_fleet(paths: FilePaths, *, tolerance: float = 0, context: Context | None = None) -> Fleet:
    """Surveys result files, and folders of them.

    A loss below the share `tolerance` is never named; 0 means 0.05.
    """
    names = _arguments.paths(paths)
    options = c.FleetOptions(tolerance=tolerance)
    made = Handle(lib.clpeak_fleet_destroy)
    Call(context).run(lib.clpeak_fleet_load, names, len(names), options, made)
    fleet = made.pointer
    return Fleet(
        lib.clpeak_fleet_run_count(fleet),
        from_list(Group, lib.clpeak_fleet_group_count(fleet), lib.clpeak_fleet_group_at, fleet),
        from_list(
            Outlier, lib.clpeak_fleet_outlier_count(fleet), lib.clpeak_fleet_outlier_at, fleet
        ),
        made,
    )
