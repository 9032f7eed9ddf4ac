"""The clpeak command over the scripted worker: a CPU, and two cards under each of three APIs."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

UNWANTED = ("OMPI_COMM", "SLURM_", "PMI_", "PALS_", "FLUX_", "NO_COLOR", "LD_LIBRARY_PATH")


class Clpeak:
    def __init__(self, program):
        self.program = program

    def __call__(self, *words, status=0, **variables):
        done = subprocess.run(
            [self.program, *map(str, words)],
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def entries(self, *words, **variables):
        return json.loads(self(*words, "--json-file", "-", **variables).stdout)["entries"]

    def refusal(self, *words, **variables):
        message = self(*words, status=2, **variables).stderr
        assert message.count("\n") == 1
        return message


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripted")
    build = Path(os.environ["CLPEAK_TEST_BUILD"])
    for name in ("clpeak", "libclpeak.so.0"):
        shutil.copy(build / name, folder)
    shutil.copy(os.environ["CLPEAK_SCRIPTED_WORKER"], folder / "clpeak-worker")
    return folder / "clpeak"


@pytest.fixture
def clpeak(program, tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("CLPEAK_TEST_CARDS", "cuda,opencl,vulkan")
    for name in list(os.environ):
        if name.startswith(UNWANTED) or name.endswith(("RANK", "_VISIBLE_DEVICES")):
            monkeypatch.delenv(name)
    return Clpeak(program)


@pytest.fixture
def real_clpeak(clpeak):
    return Clpeak(Path(os.environ["CLPEAK_TEST_BUILD"]) / "clpeak")
