import dataclasses
import json

import pytest

import clpeak
from clpeak import Bound, Fields, Job


@pytest.fixture
def context(scripted):
    return scripted("ok")


def test_cache_modes(context, cache_home):
    with pytest.raises(clpeak.NotCachedError, match="fp32"):
        clpeak.profile("cpu", cache="only", context=context)
    assert not clpeak.profile("cpu", cache=clpeak.CacheMode.OFF, context=context).from_cache
    assert not cache_home.exists()
    measured = clpeak.profile("cpu", context=context)
    cached = clpeak.profile("cpu", cache="only", context=context)
    assert (measured.from_cache, cached.from_cache) == (False, True)
    assert cached.fp32_flops == measured.fp32_flops > 0
    assert not clpeak.profile("cpu", cache="refresh", context=context).from_cache


@pytest.mark.parametrize("fields", [Fields.FP64 | Fields.INT32, "fp64,int32"])
def test_fields_and_the_cache_folder_are_chosen(fields, context, cache_home, tmp_path):
    steps, folder = [], tmp_path / "own"
    profile = clpeak.profile(
        "cpu", fields=fields, cache_folder=folder, on_progress=steps.append, context=context
    )
    assert profile.fp64_flops > 0 and profile.int32_ops > 0 and profile.fp32_flops == 0
    assert {step.test for step in steps} - {""} == {"compute.fp64", "compute.int32"}
    assert any(folder.iterdir()) and not cache_home.exists()


def test_answers_follow_the_rates_of_the_profile(context):
    cpu = clpeak.profile("cpu", context=context)
    gpu = dataclasses.replace(
        cpu,
        device=dataclasses.replace(cpu.device, backend="cuda"),
        fp32_flops=1024.0,
        memory_bytes_per_second=64.0,
        upload_bytes_per_second=8.0,
        launch_seconds=0.5,
    )
    job = Job(operations=1024, bytes=128, upload_bytes=8, launches=3)
    estimate = gpu.estimate(job)
    assert (estimate.compute_seconds, estimate.memory_seconds) == (1, 2)
    assert (estimate.transfer_seconds, estimate.launch_seconds) == (1, 1.5)
    assert (estimate.seconds, estimate.bound) == (4.5, Bound.MEMORY)
    assert gpu.batch_size(job, 31.5) == 10
    with pytest.raises(clpeak.NotMeasuredError, match="fp64"):
        gpu.estimate(Job(type=clpeak.DataType.FP64, operations=1))
    with pytest.raises(clpeak.InvalidArgumentError, match="launches"):
        gpu.estimate(Job(launches=-1))


def test_a_list_names_its_best_and_is_saved(context, tmp_path):
    profiles, job = clpeak.profiles("cpu", context=context), Job(operations=1e6)
    assert profiles.best(job) == (profiles[0], profiles[0].estimate(job))
    assert list(profiles.devices) == [profiles[0].device]
    profiles.save(tmp_path / "profiles.json")
    saved = json.loads((tmp_path / "profiles.json").read_text())
    assert saved == json.loads(profiles.to_json())
    assert saved["profiles"][0]["fp32_flops"] == pytest.approx(profiles[0].fp32_flops)
