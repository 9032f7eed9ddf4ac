"""The tuning database's entries."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from . import _arguments
from . import _structs as c
from ._arguments import FilePath, FilePaths
from ._convert import from_list, to_struct
from ._enums import ExportFormat, Precision
from ._errors import check
from ._library import Handle, lib
from ._listing import Listing
from ._records import Device
from ._tuning import TuningOptions, tuning_options


@dataclass(frozen=True, kw_only=True)
class Trial:
    parameters: str
    seconds: float = 0
    failure: str = ""


@dataclass(frozen=True, kw_only=True)
class TuningEntry:
    kernel: str
    precision: Precision
    tuner: str
    size: int
    parameters: str
    trials: tuple[Trial, ...]
    device_name: str = ""
    device_architecture: str = ""
    device_vendor: str = ""
    device_type: str = ""


@dataclass(frozen=True)
class TuningEntryList(Listing[TuningEntry]):
    """A sequence of entries, the newest last."""

    def export(
        self, folder: FilePath, form: ExportFormat | str = ExportFormat.TUNER_JSON
    ) -> tuple[Path, ...]:
        """Writes files in one of CLBlast's formats."""
        paths = Handle(lib.clpeak_text_destroy)
        code, place = _arguments.choice(ExportFormat, form), _arguments.path(folder)
        check(
            lib.clpeak_tuning_entry_list_export(
                None, self._handle.pointer, code, place, paths.pointer
            )
        )
        lines = lib.clpeak_text_string(paths.pointer).splitlines()
        return tuple(Path(os.fsdecode(line)) for line in lines)


def _read_entries(made: Handle) -> TuningEntryList:
    size = lib.clpeak_tuning_entry_list_size(made.pointer)
    return TuningEntryList(
        from_list(TuningEntry, size, lib.clpeak_tuning_entry_list_at, made.pointer), made
    )


def _optional(device: Device | None) -> c.Device | None:
    return None if device is None else to_struct(c.Device, Device, device)


def tuning_store(
    entry: TuningEntry, device: Device | None = None, **options: Unpack[TuningOptions]
) -> None:
    """Merges the entry into the database. Without a device, the entry's own names of it count."""
    record = to_struct(c.TuningEntry, TuningEntry, entry)
    check(lib.clpeak_tuning_store(None, _optional(device), record, tuning_options(**options)))


def tuning_entries(
    device: Device | None = None, **options: Unpack[TuningOptions]
) -> TuningEntryList:
    made = Handle(lib.clpeak_tuning_entry_list_destroy)
    asked = tuning_options(**options)
    check(lib.clpeak_tuning_entries(None, _optional(device), asked, made.pointer))
    return _read_entries(made)


def tuning_import(paths: FilePaths, **options: Unpack[TuningOptions]) -> TuningEntryList:
    """Stores what the JSON files of CLBlast's tuners hold, all or nothing."""
    names = _arguments.paths(paths)
    made = Handle(lib.clpeak_tuning_entry_list_destroy)
    asked = tuning_options(**options)
    check(lib.clpeak_tuning_import(None, names, len(names), asked, made.pointer))
    return _read_entries(made)
