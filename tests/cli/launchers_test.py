"""Under Open MPI itself, and with the variables that Slurm sets."""

import json
import shutil
import socket
import subprocess
from pathlib import Path

import pytest


def devices_in(path):
    return [entry["selector"] for entry in json.loads(Path(path).read_text())["entries"]]


@pytest.mark.skipif(not shutil.which("mpirun"), reason="Open MPI is not installed")
def test_each_rank_of_mpirun_takes_one_card_under_every_api(clpeak):
    launch = "mpirun --allow-run-as-root --oversubscribe --mca plm isolated -np 3"
    flags = "--gpu-per-rank --tests compute.fp32 --json-file %h-%r.json"
    done = subprocess.run(
        [*launch.split(), clpeak.program, *flags.split()],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    host = socket.gethostname()
    assert devices_in(f"{host}-0.json") == ["cuda:0", "opencl:0", "vulkan:1"]
    assert devices_in(f"{host}-1.json") == ["cuda:1", "opencl:1", "vulkan:0"]
    assert not Path(f"{host}-2.json").exists()
    assert "local rank 2 gets no GPU" in done.stderr
    assert "\x1b" not in done.stdout
    assert "2 x Scripted (cuda)" in clpeak("report", ".").stdout


def test_the_local_rank_picks_the_card_and_the_global_one_names_the_file(clpeak):
    flags = ["--gpu-per-rank", "--cuda", "--cpu", "--aes", "--json-file", "%r%%r%x.json"]
    clpeak(*flags, SLURM_PROCID="9", SLURM_LOCALID="1")
    assert devices_in("9%r%x.json") == ["cuda:1"]
    inherited = {"SLURM_PROCID": "9", "SLURM_LOCALID": "1"}
    clpeak(*flags, OMPI_COMM_WORLD_RANK="4", OMPI_COMM_WORLD_LOCAL_RANK="0", **inherited)
    assert devices_in("4%r%x.json") == ["cpu", "cuda:0"]


def test_what_would_lose_results_is_refused(clpeak):
    assert "mpirun or srun" in clpeak.refusal("--gpu-per-rank")
    assert "put %r" in clpeak.refusal("--gpu-per-rank", "--json-file", "%h.json", SLURM_LOCALID="1")
    clpeak("--cuda", "--aes", "--json-file", "old.json")
    clpeak(
        "--gpu-per-rank", "--compare", "old.json", "--fail-below", 9, status=3, SLURM_LOCALID="2"
    )
    assert "not a rank" in clpeak.refusal("--gpu-per-rank", SLURM_LOCALID="first")
