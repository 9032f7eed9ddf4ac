"""What a person sees, and what Ctrl-C does."""

import contextlib
import json
import os
import pty
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest


def on_a_terminal(clpeak, *words, **variables):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "CLPEAK_TEST_SCRIPT": "slow_memory"} | variables
    with subprocess.Popen([clpeak.program, *words], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    return shown.decode()


def as_left_on_the_screen(shown):
    lines = []
    for line in shown.split("\r\n"):
        screen = ""
        for overwriting in line.split("\r"):
            screen = overwriting + screen[len(overwriting) :]
        lines.append(screen.rstrip())
    return "\n".join(lines)


def test_a_terminal_gets_colour_and_a_bar_that_leaves_no_trace(clpeak):
    assert "\x1b[1m" in on_a_terminal(clpeak, "--cpu", "--aes")
    flags = ("--cpu", "--tests", "bandwidth.global")
    shown = on_a_terminal(clpeak, *flags, NO_COLOR="1")
    assert "\x1b" not in shown
    assert re.search(r"\[#+\.+\] +\d+% +\d+ s left +cpu bandwidth", shown)
    piped = clpeak(*flags)
    assert as_left_on_the_screen(shown).split("Done in")[0] == piped.stdout.split("Done in")[0]
    assert piped.stderr == "clpeak: measuring cpu (0.0% done)\n"


def test_the_peak_comes_first_and_a_card_ends_side_by_side(clpeak):
    text = clpeak(
        "--tests", "compute.fp32", "--describe", CLPEAK_TEST_SCRIPT="ok,ok,unsupported"
    ).stdout
    assert re.search(r"\n  compute.fp32 +row1 +0.002 GFLOPS \+-0.0%\n +row0 .*\n    How fast", text)
    assert "no such instruction" not in text
    tables = re.findall(r"side by side\n +(.*)\n  compute.fp32( +0.002){3}  GFLOPS", text)
    assert [table[0].split() for table in tables] == [
        ["cuda:0", "opencl:0", "vulkan:1"],
        ["cuda:1", "opencl:1", "vulkan:0"],
    ]


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_even_a_hang_and_saves_the_rows_before_it(clpeak, signal_number):
    flags = "--cpu --aes --verbose --json-file run.json --csv-file run.csv"
    with subprocess.Popen(
        [clpeak.program, *flags.split()],
        env=os.environ | {"CLPEAK_TEST_SCRIPT": "ok,hang"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal_number, signal.SIG_DFL),
    ) as process:
        assert any("row1: build" in line for line in process.stderr)
        start = time.monotonic()
        process.send_signal(signal_number)
        assert process.wait(30) == 130
        # Far below the worker's timeout, and loose enough for a busy machine.
        assert time.monotonic() - start < 5
    saved = json.loads(Path("run.json").read_text())
    assert saved["cancelled"]
    assert [entry["variant"] for entry in saved["entries"]] == ["row0"]
    assert "interrupted" in clpeak.refusal("compare", "run.json", "run.csv", "--fail-below", "90")
