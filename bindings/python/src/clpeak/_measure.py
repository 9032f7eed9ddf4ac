"""Measures many tests, or one test's peak."""

from collections.abc import Callable
from typing import TypedDict, Unpack

from . import _arguments
from . import _structs as c
from ._arguments import Devices, Tests, choice
from ._call import Call, OnProgress, OnResult
from ._context import Context
from ._convert import from_struct
from ._enums import NO_WARM_UP, Bandwidth, DataType, Latency, Sparsity, Transfer
from ._errors import CancelledError
from ._library import Handle, lib
from ._records import Result
from ._report import Report, read_report


class MeasureOptions(TypedDict, total=False):
    """The keywords of every `measure` function."""

    on_progress: OnProgress  # returning True cancels
    on_result: OnResult
    time_scale: float  # multiplies the time spent on each variant
    sustained_seconds: float  # holds each test's peak this long, as the variant "sustained"
    cpu_max_isa: str | None
    max_sampling_seconds: float  # for each variant, on every device but the native CPU
    max_cpu_sampling_seconds: float
    samples: int  # exactly this many for each variant
    warm_up_batches: int  # or NO_WARM_UP
    context: Context | None


def _prepare(
    *,
    on_progress: OnProgress = None,
    on_result: OnResult = None,
    time_scale: float = 0,
    sustained_seconds: float = 0,
    cpu_max_isa: str | None = None,
    max_sampling_seconds: float = 0,
    max_cpu_sampling_seconds: float = 0,
    samples: int = 0,
    warm_up_batches: int = 0,
    context: Context | None = None,
) -> tuple[Call, c.MeasureOptions]:
    if warm_up_batches != NO_WARM_UP:
        warm_up_batches = _arguments.integer(warm_up_batches, "warm_up_batches", 2**31)
    call = Call(context)
    return call, c.MeasureOptions(
        on_progress=call.progress_callback(on_progress),
        on_result=call.result_callback(on_result),
        time_scale=time_scale,
        sustained_seconds=sustained_seconds,
        cpu_max_isa=None if cpu_max_isa is None else _arguments.text(cpu_max_isa),
        max_sampling_seconds=max_sampling_seconds,
        max_cpu_sampling_seconds=max_cpu_sampling_seconds,
        samples=_arguments.integer(samples, "samples", 2**32),
        warm_up_batches=warm_up_batches,
    )


def measure(
    devices: Devices = None, tests: Tests = None, **options: Unpack[MeasureOptions]
) -> Report:
    """Measures; by default, every test on the CPU and on every GPU under every API."""
    call, chosen = _prepare(**options)
    selectors = _arguments.selectors(devices), _arguments.selectors(tests)
    report = Handle(lib.clpeak_report_destroy)
    try:
        call.run(lib.clpeak_measure, *selectors, chosen, report)
    except CancelledError as cancelled:
        if report.pointer:
            cancelled.report = read_report(report)
        raise
    return read_report(report)


def _peak(
    function: Callable[..., int], device: Devices, options: MeasureOptions, *test: int
) -> Result:
    call, chosen = _prepare(**options)
    peak = Handle(lib.clpeak_result_destroy, c.Result)
    call.run(function, _arguments.selectors(device), *test, chosen, peak)
    return from_struct(Result, peak.pointer.contents)


def measure_compute(
    device: Devices = None, type: DataType | str = DataType.FP32, **options: Unpack[MeasureOptions]
) -> Result:
    """The peak of `compute.<type>` on the first match of `device`, discrete GPUs first."""
    return _peak(lib.clpeak_measure_compute, device, options, choice(DataType, type))


def measure_matrix(
    device: Devices = None,
    type: DataType | str = DataType.FP16,
    sparsity: Sparsity | str = Sparsity.DENSE,
    **options: Unpack[MeasureOptions],
) -> Result:
    """The peak of the device's matrix engine."""
    test = choice(DataType, type), choice(Sparsity, sparsity)
    return _peak(lib.clpeak_measure_matrix, device, options, *test)


def measure_gemm(
    device: Devices = None, type: DataType | str = DataType.FP32, **options: Unpack[MeasureOptions]
) -> Result:
    """The peak of the vendor library's matrix product."""
    return _peak(lib.clpeak_measure_gemm, device, options, choice(DataType, type))


def measure_bandwidth(
    device: Devices = None,
    kind: Bandwidth | str = Bandwidth.GLOBAL_READ,
    **options: Unpack[MeasureOptions],
) -> Result:
    """The peak of a memory or a cache, in bytes a second."""
    return _peak(lib.clpeak_measure_bandwidth, device, options, choice(Bandwidth, kind))


def measure_transfer(
    device: Devices = None,
    kind: Transfer | str = Transfer.HOST_TO_DEVICE,
    **options: Unpack[MeasureOptions],
) -> Result:
    """The peak of a link, in bytes a second."""
    return _peak(lib.clpeak_measure_transfer, device, options, choice(Transfer, kind))


def measure_latency(
    device: Devices = None,
    kind: Latency | str = Latency.LAUNCH_ROUNDTRIP,
    **options: Unpack[MeasureOptions],
) -> Result:
    """The shortest time of a launch, a load or a CPU probe, in seconds."""
    return _peak(lib.clpeak_measure_latency, device, options, choice(Latency, kind))
