import os
import uuid

import pytest

import clpeak

NO_WORKER = {"worker_path": os.devnull, "isolation": clpeak.Isolation.REQUIRED}
INVALID = clpeak.InvalidArgumentError


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: clpeak.measure("cpu", "compute.fp33"), clpeak.UnknownTestError, "compute.fp33"),
        (lambda: clpeak.tests("caf\udce9"), clpeak.UnknownTestError, "caf"),
        (lambda: clpeak.devices("cdua"), clpeak.BadSelectorError, "cdua"),
        (lambda: clpeak.devices("größe"), clpeak.BadSelectorError, "größe"),
        (lambda: clpeak.measure_compute("cpu:7"), clpeak.NoDeviceError, "cpu:7"),
        (
            lambda: clpeak.devices("cpu", context=clpeak.Context(**NO_WORKER)),
            clpeak.WorkerError,
            "worker",
        ),
        (lambda: clpeak.devices(context=clpeak.Context(timeout_seconds=-1)), INVALID, "timeout"),
        (lambda: clpeak.check_output_path(os.devnull + "/a.json"), clpeak.FileError, "a.json"),
        (lambda: clpeak.check_output_path("\ud800"), INVALID, "file's name"),
        (lambda: clpeak.devices("cpu\0cuda"), INVALID, "NUL"),
        (lambda: clpeak.devices([]), INVALID, "empty"),
        (lambda: clpeak.devices(b"cpu"), TypeError, "bytes"),
        (lambda: clpeak.measure("cpu", time_scale=1e9), INVALID, "time scale"),
        (lambda: clpeak.measure("cpu", timescale=1), TypeError, "timescale"),
        (lambda: clpeak.measure("cpu", samples=2**32 + 1), INVALID, "samples"),
        (lambda: clpeak.measure("cpu", warm_up_batches=2**32 - 1), INVALID, "warm_up_batches"),
        (lambda: clpeak.measure("cpu", warm_up_batches=100_001), INVALID, "warm-up batches"),
        (lambda: clpeak.measure("cpu", max_sampling_seconds=-1), INVALID, "sampling time"),
        (lambda: clpeak.measure("cpu", max_cpu_sampling_seconds=-1), INVALID, "sampling time"),
        (lambda: clpeak.load_report(os.devnull + "/a.json"), clpeak.FileError, "a.json"),
        (lambda: clpeak.load_fleet([]), INVALID, "no path"),
        (lambda: clpeak.load_fleet("runs", tolerance=1), INVALID, "tolerance"),
        (lambda: clpeak.compare([], []), TypeError, "list"),
        (lambda: clpeak.measure_compute("cpu", "fp33"), INVALID, "choose from fp32"),
        (lambda: clpeak.measure_compute("cpu", clpeak.Latency.L1), TypeError, "DataType"),
        (lambda: clpeak.profile("cpu", fields="memroy"), INVALID, "did you mean 'memory'"),
        (lambda: clpeak.profile("cpu", budget_seconds=-1), INVALID, "budget"),
        (lambda: clpeak.selector_for_cuda(2**32), INVALID, "ordinal"),
        (lambda: clpeak.selector_for_opencl(0), INVALID, "null"),
        (lambda: clpeak.selector_for_vulkan(b"short"), INVALID, "16 bytes"),
    ],
)
def test_a_bad_argument_is_refused_in_words(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_selectors_name_devices_that_the_application_holds():
    identity = uuid.UUID("00112233-4455-6677-8899-aabbccddeeff")
    assert clpeak.selector_for_cuda(3) == "cuda:3"
    assert clpeak.selector_for_vulkan(identity) == f"vulkan:uuid:{identity}"
    assert clpeak.selector_for_vulkan(identity.bytes) == f"vulkan:uuid:{identity}"
