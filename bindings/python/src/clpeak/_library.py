"""Loads the bundled library and declares its functions."""

import ctypes
import sys
import weakref
from collections.abc import Callable
from ctypes import POINTER, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any, NoReturn, Self

from . import _structs as c

_STATUS = c_int32
_OPAQUE = c_void_p
_OUT = POINTER(c_void_p)
_OPTIONS = POINTER(c.MeasureOptions)
_PEAK = (_STATUS, _OPAQUE, c_char_p, c_int32, _OPTIONS, POINTER(POINTER(c.Result)))
_PROFILE = POINTER(c.Profile)
_JOB = POINTER(c.Job)
_DEVICE = POINTER(c.Device)
_TUNING = POINTER(c.TuningOptions)

# Each function, less its "clpeak_": the type that it returns, then those that it takes.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "status_string": (c_char_p, _STATUS),
    "context_create": (_STATUS, POINTER(c.ContextOptions), _OUT),
    "context_destroy": (None, _OPAQUE),
    "context_error": (c_char_p, _OPAQUE),
    "cancel": (None, _OPAQUE),
    "withdraw_cancel": (None, _OPAQUE),
    "data_type_name": (c_char_p, c_int32),
    "cause_name": (c_char_p, c_int32),
    "enumerate": (_STATUS, _OPAQUE, c_char_p, _OUT),
    "device_list_size": (c_size_t, _OPAQUE),
    "device_list_at": (POINTER(c.Device), _OPAQUE, c_size_t),
    "device_list_backend_count": (c_size_t, _OPAQUE),
    "device_list_backend_at": (POINTER(c.Backend), _OPAQUE, c_size_t),
    "device_list_to_json": (_STATUS, _OPAQUE, _OPAQUE, _OUT),
    "device_list_destroy": (None, _OPAQUE),
    "test_count": (c_size_t,),
    "test_at": (POINTER(c.Test), c_size_t),
    "test_is_selected": (_STATUS, _OPAQUE, c_char_p, c_char_p, POINTER(c_uint32)),
    "tests_to_json": (_STATUS, _OPAQUE, c_char_p, _OUT),
    "measure": (_STATUS, _OPAQUE, c_char_p, c_char_p, _OPTIONS, _OUT),
    "measure_compute": _PEAK,
    "measure_matrix": (*_PEAK[:4], c_int32, *_PEAK[4:]),
    "measure_gemm": _PEAK,
    "measure_bandwidth": _PEAK,
    "measure_transfer": _PEAK,
    "measure_latency": _PEAK,
    "result_destroy": (None, POINTER(c.Result)),
    "report_size": (c_size_t, _OPAQUE),
    "report_at": (POINTER(c.Result), _OPAQUE, c_size_t),
    "report_peak": (POINTER(c.Result), _OPAQUE, c_char_p, c_char_p),
    "report_devices": (_OPAQUE, _OPAQUE),
    "report_elapsed_seconds": (c_double, _OPAQUE),
    "report_save": (_STATUS, _OPAQUE, _OPAQUE, c_char_p),
    "report_to_json": (_STATUS, _OPAQUE, _OPAQUE, _OUT),
    "report_destroy": (None, _OPAQUE),
    "report_format": (_STATUS, _OPAQUE, _OPAQUE, c_int32, _OUT),
    "report_load": (_STATUS, _OPAQUE, c_char_p, _OUT),
    "report_run": (POINTER(c.Run), _OPAQUE),
    "compare": (_STATUS, _OPAQUE, _OPAQUE, _OPAQUE, POINTER(c.CompareOptions), _OUT),
    "comparison_size": (c_size_t, _OPAQUE),
    "comparison_at": (POINTER(c.Change), _OPAQUE, c_size_t),
    "comparison_to_json": (_STATUS, _OPAQUE, _OPAQUE, _OUT),
    "comparison_destroy": (None, _OPAQUE),
    "fleet_load": (_STATUS, _OPAQUE, POINTER(c_char_p), c_size_t, POINTER(c.FleetOptions), _OUT),
    "fleet_run_count": (c_size_t, _OPAQUE),
    "fleet_group_count": (c_size_t, _OPAQUE),
    "fleet_group_at": (POINTER(c.Group), _OPAQUE, c_size_t),
    "fleet_outlier_count": (c_size_t, _OPAQUE),
    "fleet_outlier_at": (POINTER(c.Outlier), _OPAQUE, c_size_t),
    "fleet_to_json": (_STATUS, _OPAQUE, _OPAQUE, _OUT),
    "fleet_to_html": (_STATUS, _OPAQUE, _OPAQUE, _OUT),
    "fleet_destroy": (None, _OPAQUE),
    "check_output_path": (_STATUS, _OPAQUE, c_char_p),
    "text_string": (c_char_p, _OPAQUE),
    "text_save": (_STATUS, _OPAQUE, _OPAQUE, c_char_p),
    "text_destroy": (None, _OPAQUE),
    "fields_parse": (_STATUS, _OPAQUE, c_char_p, POINTER(c_uint32)),
    "profile_create": (_STATUS, _OPAQUE, c_char_p, POINTER(c.ProfileOptions), POINTER(_PROFILE)),
    "profile_destroy": (None, _PROFILE),
    "profile_estimate": (_STATUS, _OPAQUE, _PROFILE, _JOB, POINTER(c.Estimate)),
    "profile_batch_size": (_STATUS, _OPAQUE, _PROFILE, _JOB, c_double, POINTER(c_uint64)),
    "profile_list_create": (_STATUS, _OPAQUE, c_char_p, POINTER(c.ProfileOptions), _OUT),
    "profile_list_size": (c_size_t, _OPAQUE),
    "profile_list_at": (_PROFILE, _OPAQUE, c_size_t),
    "profile_list_devices": (_OPAQUE, _OPAQUE),
    "profile_list_best": (_STATUS, _OPAQUE, _OPAQUE, _JOB, POINTER(_PROFILE), POINTER(c.Estimate)),
    "profile_list_to_json": (_STATUS, _OPAQUE, _OPAQUE, _OUT),
    "profile_list_destroy": (None, _OPAQUE),
    "selector_for_opencl": (_STATUS, _OPAQUE, c_void_p, _OUT),
    "selector_for_cuda": (_STATUS, _OPAQUE, c_int32, _OUT),
    "selector_for_vulkan": (_STATUS, _OPAQUE, POINTER(ctypes.c_uint8), _OUT),
    "precision_name": (c_char_p, c_int32),
    "origin_name": (c_char_p, c_int32),
    "tuning_look_up": (_STATUS, _OPAQUE, _PROFILE, _TUNING, _OUT),
    "tuning_candidates": (_STATUS, _OPAQUE, _PROFILE, c_char_p, c_int32, c_char_p, c_uint32, _OUT),
    "parameter_list_size": (c_size_t, _OPAQUE),
    "parameter_list_at": (POINTER(c.ParameterSet), _OPAQUE, c_size_t),
    "parameter_list_to_json": (_STATUS, _OPAQUE, _OPAQUE, _OUT),
    "parameter_list_destroy": (None, _OPAQUE),
    "tuning_store": (_STATUS, _OPAQUE, _DEVICE, POINTER(c.TuningEntry), _TUNING),
    "tuning_entries": (_STATUS, _OPAQUE, _DEVICE, _TUNING, _OUT),
    "tuning_import": (_STATUS, _OPAQUE, POINTER(c_char_p), c_size_t, _TUNING, _OUT),
    "tuning_entry_list_export": (_STATUS, _OPAQUE, _OPAQUE, c_int32, c_char_p, _OUT),
    "tuning_entry_list_size": (c_size_t, _OPAQUE),
    "tuning_entry_list_at": (POINTER(c.TuningEntry), _OPAQUE, c_size_t),
    "tuning_entry_list_destroy": (None, _OPAQUE),
    "routine_count": (c_size_t,),
    "routine_at": (POINTER(c.Routine), c_size_t),
    "routine_job": (_STATUS, _OPAQUE, c_char_p, c_int32, POINTER(c.Dimensions), _JOB),
}


def bundled(name: str) -> Path:
    # An editable install spreads the package over two folders.
    for folder in sys.modules[__name__.rpartition(".")[0]].__path__:
        if (path := Path(folder, "_native", name).absolute()).exists():
            return path
    raise ImportError(f"the clpeak package lacks its {name}; install the package with pip")


def _load() -> ctypes.CDLL:
    # Unlike PyDLL, CDLL releases the GIL for each call.
    library = ctypes.CDLL(str(bundled("libclpeak.so.0")))
    for name, (returned, *taken) in SIGNATURES.items():
        function = getattr(library, f"clpeak_{name}")
        function.restype = returned
        function.argtypes = taken
    return library


lib = _load()


class Handle:
    """A pointer for the library to fill in, destroyed with the last reference to this."""

    def __init__(self, destroy: Callable[[Any], None], kind: type[c.Struct] | None = None) -> None:
        self.pointer: Any = POINTER(kind)() if kind else c_void_p()
        # Not at exit, when another thread may still be using it.
        finalizer: Any = weakref.finalize(self, destroy, self.pointer)
        finalizer.atexit = False

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("this holds the library's memory; pickle tuple() of it, or its JSON")
