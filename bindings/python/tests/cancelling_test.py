"""The scripted worker hangs for minutes, so a call that ends at all was cancelled."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import clpeak
from support import PATIENCE, children, eventually, is_running

CHILD = """
import os, signal, sys, threading, time, clpeak
signal.signal(signal.SIGINT, signal.default_int_handler)
worker = os.environ["CLPEAK_SCRIPTED_WORKER"]
context = clpeak.Context(worker_path=worker, isolation="required", timeout_seconds=600)
def measure(**options):
    clpeak.measure("cpu", "compute.fp32", context=context, **options)
def in_thread(daemon):
    threading.Thread(target=measure, daemon=daemon, kwargs={"on_progress": id}).start()
    while True:
        time.sleep(0.01)
"""


def wait_for_worker(parent):
    workers = eventually(lambda: children(parent))
    assert workers, "no worker started"
    return workers[0]


@pytest.mark.parametrize(
    "call",
    [
        "measure()",
        "measure(on_progress=lambda step: step.device and time.sleep(600))",
        "clpeak.profile('cpu', context=context, budget_seconds=600)",
        "os.environ['CLPEAK_TEST_SCRIPT'] = 'list_hang'; clpeak.devices('cpu', context=context)",
        "in_thread(daemon=False)",
        "in_thread(daemon=True)",
    ],
)
def test_ctrl_c_raises_and_leaves_no_worker(call, monkeypatch):
    monkeypatch.setenv("CLPEAK_TEST_SCRIPT", "hang")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with subprocess.Popen([sys.executable, "-c", CHILD + call], stderr=subprocess.PIPE) as child:
        try:
            worker = wait_for_worker(child.pid)
            time.sleep(0.1)
            child.send_signal(signal.SIGINT)
            errors = child.communicate(timeout=PATIENCE)[1].decode()
        finally:
            child.kill()
    assert child.returncode == -signal.SIGINT, errors
    assert "KeyboardInterrupt" in errors and "Exception ignored" not in errors
    assert eventually(lambda: not is_running(worker))


@pytest.mark.parametrize("ending", ["", "raise KeyboardInterrupt"])
def test_a_daemon_prints_nothing_when_the_program_ends(ending, monkeypatch):
    monkeypatch.setenv("CLPEAK_TEST_SCRIPT", "hang")
    program = """
began = threading.Event()
options = {"on_progress": lambda step: step.device and began.set()}
daemon = threading.Thread(target=measure, daemon=True, kwargs=options)
daemon.start()
began.wait()
"""
    # Registered before the package's own handler, so it runs after that.
    join_last = "import atexit; atexit.register(lambda: daemon.join())"
    command = [sys.executable, "-c", join_last + CHILD + program + ending]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == (-signal.SIGINT if ending else 0), done.stderr
    assert "Exception in thread" not in done.stderr


@pytest.mark.parametrize("error", [ZeroDivisionError(), KeyboardInterrupt(), SystemExit(3)])
@pytest.mark.parametrize("callback", ["on_progress", "on_result", "on_log"])
def test_an_exception_in_a_callback_cancels_and_is_raised_again(callback, error, scripted):
    callers = []

    def fail(*_):
        callers.append(threading.current_thread())
        raise error

    options = {callback: fail}
    context = scripted("ok,hang", on_log=options.pop("on_log", None), timeout_seconds=600)
    with pytest.raises(type(error)) as raised:
        clpeak.measure("cpu", "compute.fp32", context=context, **options)
    assert raised.value is error
    assert callers == [threading.current_thread()]
    assert eventually(lambda: not children(os.getpid()))


def test_progress_cancels_by_returning_true_and_the_finished_rows_are_kept(scripted):
    with pytest.raises(clpeak.CancelledError) as raised:
        clpeak.measure(
            "cpu",
            "compute.fp32",
            on_progress=lambda step: step.variant == "row1",
            context=scripted("ok,hang"),
        )
    assert [row.variant for row in raised.value.report] == ["row0"]


def test_python_runs_during_a_call_on_another_thread_and_can_cancel_it(scripted):
    context = scripted("hang", timeout_seconds=PATIENCE)
    with ThreadPoolExecutor() as pool:
        call = pool.submit(clpeak.measure_compute, "cpu", context=context)
        wait_for_worker(os.getpid())
        context.cancel()
        assert isinstance(call.exception(), clpeak.CancelledError)
    assert eventually(lambda: not children(os.getpid()))
    assert len(clpeak.devices("cpu", context=context)) == 1


def test_a_cancel_can_be_withdrawn(scripted):
    context = scripted("ok")
    context.cancel()
    context.withdraw_cancel()
    assert len(clpeak.devices("cpu", context=context)) == 1


def test_a_cancel_with_no_call_running_stops_the_next_one_alone(scripted):
    context = scripted("ok")
    context.cancel()
    with pytest.raises(clpeak.CancelledError):
        clpeak.devices("cpu", context=context)
    assert len(clpeak.devices("cpu", context=context)) == 1
