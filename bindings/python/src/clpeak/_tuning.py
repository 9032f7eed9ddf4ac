"""Parameters for CLBlast, and the table of its routines."""

import ctypes
from collections.abc import Callable
from dataclasses import KW_ONLY, asdict, dataclass
from typing import Unpack

from . import _arguments
from ._check import check, made_by
from ._convert import from_list, from_struct, to_options, to_struct
from ._documents import Document
from ._enums import DeviceType, Precision
from ._library import c, lib
from ._listing import Listing
from ._options import TuningOptions
from ._profile import Profile
from ._records import Device, Dimensions, Job, ParameterSet, Routine

__all__ = [
    "NamedDevice",
    "ParameterList",
    "TuningOptions",
    "gemm_plans",
    "routine_job",
    "routines",
    "tuning_candidates",
    "tuning_look_up",
]


@dataclass(frozen=True)
class ParameterList(Listing[ParameterSet]):
    """A sequence of parameter sets."""

    def to_json(self) -> str:
        return str(Document(lib.clpeak_parameter_list_to_json, self._handle.pointer))


@dataclass(frozen=True)
class NamedDevice:
    """A device that is not here, as its OpenCL driver names it."""

    name: str
    _: KW_ONLY
    vendor: str = ""
    architecture: str = ""
    type: DeviceType | None = None


def _sets_for(
    device: Profile | NamedDevice, function: Callable[..., int], *arguments: object
) -> ParameterList:
    if isinstance(device, NamedDevice):
        named = asdict(device) | {"type": device.type or DeviceType.UNKNOWN}
        device = Profile(device=Device(**named))
    rates = to_struct(Profile, device)
    made = made_by(lib.clpeak_parameter_list_destroy, function, rates, *arguments)
    return ParameterList(from_list(ParameterSet, lib.clpeak_parameter_list_at, made.pointer), made)


def tuning_look_up(
    device: Profile | NamedDevice, /, **options: Unpack[TuningOptions]
) -> ParameterList:
    """The best known set of each kernel and precision. Make the profile with Fields.TUNING."""
    return _sets_for(device, lib.clpeak_tuning_look_up, to_options(TuningOptions, options))


def tuning_candidates(
    profile: Profile, kernel: str, precision: Precision | str, *, around: str = "", limit: int = 0
) -> ParameterList:
    """Sets for an autotuner to try, the likeliest first, or those nearest to `around`."""
    wanted = _arguments.text(kernel), _arguments.choice(Precision, precision)
    most = _arguments.integer(limit, "limit", ctypes.c_uint32)
    return _sets_for(profile, lib.clpeak_tuning_candidates, *wanted, _arguments.text(around), most)


def gemm_plans(
    profile: Profile,
    precision: Precision | str,
    *,
    around: str = "",
    limit: int = 0,
    **options: Unpack[TuningOptions],
) -> ParameterList:
    """Ways to carry out the GEMM of `shape`, the one in use first, or those nearest to `around`."""
    wanted = _arguments.choice(Precision, precision), _arguments.text(around)
    most = _arguments.integer(limit, "limit", ctypes.c_uint32)
    return _sets_for(
        profile, lib.clpeak_gemm_plans, *wanted, most, to_options(TuningOptions, options)
    )


def routines() -> tuple[Routine, ...]:
    return from_list(Routine, lib.clpeak_routine_at)


def routine_job(routine: str, precision: Precision | str, dimensions: Dimensions) -> Job:
    """The least work that a call can do, for `Profile.estimate`."""
    job, size = c.Job(), to_struct(Dimensions, dimensions)
    name, code = _arguments.text(routine), _arguments.choice(Precision, precision)
    check(lib.clpeak_routine_job(None, name, code, size, job))
    return from_struct(Job, job)
