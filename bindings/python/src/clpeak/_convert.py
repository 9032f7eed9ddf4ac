"""Copies between C structs and the dataclasses whose fields have the same names."""

import ctypes
import dataclasses
import functools
import typing
from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar

from . import _arguments
from . import _structs as c
from ._enums import DataType
from ._records import Device, Result

R = TypeVar("R")
S = TypeVar("S", bound=c.Struct)

# Each array, and the member that holds its length.
LENGTHS = {
    "warnings": "warning_count",
    "timeline": "timeline_count",
    "curve": "curve_count",
    "names": "parameter_count",
    "values": "parameter_count",
    "trials": "trial_count",
    "peaks": "peak_count",
}


@functools.cache
def _hints(record: Any) -> dict[str, Any]:
    return typing.get_type_hints(record)


def _read(hint: Any, value: Any) -> Any:
    if hint is str:
        return (value or b"").decode(errors="replace")
    if hint == tuple[str, ...]:
        return tuple(_read(str, value).split())
    if hint == frozenset[DataType]:
        return frozenset(kind for kind in DataType if value >> kind.value & 1)
    if hint in (Device | None, Result | None):
        return _read(typing.get_args(hint)[0], value) if value else None
    if dataclasses.is_dataclass(hint):
        return from_struct(typing.cast(Any, hint), value.contents)
    return hint(value)


def from_struct(record: type[R], struct: c.Struct) -> R:
    members = {}
    for name, hint in _hints(typing.cast(Any, record)).items():
        value = getattr(struct, name)
        if name in LENGTHS:
            item = typing.get_args(hint)[0]
            length = getattr(struct, LENGTHS[name])
            members[name] = tuple(_read(item, value[index]) for index in range(length))
        else:
            members[name] = _read(hint, value)
    return record(**members)


def from_list(record: type[R], size: int, at: Callable[..., Any], *owner: object) -> tuple[R, ...]:
    return tuple(from_struct(record, at(*owner, index).contents) for index in range(size))


def _write(name: str, hint: Any, value: Any, member: Any) -> object:
    if hint is str:
        return _arguments.text(value)
    if hint == tuple[str, ...]:
        return _arguments.text(" ".join(value))
    if hint == frozenset[DataType]:
        return sum(1 << _arguments.choice(DataType, kind) for kind in value)
    if hint is Device:
        return ctypes.pointer(to_struct(c.Device, Device, value))
    if name in LENGTHS:
        record, pointer = typing.get_args(hint)[0], member._type_
        items = [ctypes.pointer(to_struct(pointer._type_, record, item)) for item in value]
        return (pointer * len(items))(*items)
    if hint is int:
        return _arguments.integer(value, name, 256 ** ctypes.sizeof(member))
    if issubclass(hint, Enum):
        return _arguments.choice(hint, value)
    return bool(value) if hint is bool else value


def to_struct(struct: type[S], record: type[R], value: R) -> S:
    if not isinstance(value, record):
        raise TypeError(f"expected a {record.__name__}, not {type(value).__name__}")
    members = {field[0]: field[1] for field in struct._fields_}
    hints = _hints(typing.cast(Any, record))
    lengths = {LENGTHS[name]: len(getattr(value, name)) for name in hints.keys() & LENGTHS}
    return struct(
        **lengths,
        **{
            name: _write(name, hint, getattr(value, name), members[name])
            for name, hint in hints.items()
        },
    )
