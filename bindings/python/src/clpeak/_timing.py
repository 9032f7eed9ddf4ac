"""Times the caller's own work with the library's sampler."""

import ctypes
from collections.abc import Callable
from typing import Any

from ._check import check
from ._convert import from_struct, to_struct
from ._library import Handle, c, lib
from ._profile import Profile
from ._records import Job, Timing

__all__ = ["time_in_turns"]


def time_in_turns(
    *contenders: Callable[[int], object],
    seconds: float = 0.1,
    profile: Profile | None = None,
    job: Job | None = None,
    probe: Callable[[], object] | None = None,
    warm_up: bool = True,
) -> tuple[Timing, ...]:
    """One timing for each contender, which does its work so many times and waits for the end.

    They run on this thread, whose context on a GPU they may need. With a profile and a job, each
    timing has its share of the roofline. `probe` launches the least possible work on their queue
    and waits for it, which shows whether another process is using a GPU.
    """
    if not contenders:
        raise TypeError("time_in_turns needs at least one function to time")
    raised: list[BaseException] = []

    # ctypes would discard an exception, so it ends the timing and is raised afterwards.
    def shielded(work: Callable[..., object]) -> Callable[..., int]:
        def call(_user_data: object, *arguments: int) -> int:
            try:
                work(*arguments)
            except BaseException as failure:
                raised.append(failure)
            return len(raised)

        return call

    members: dict[str, Any] = {
        "count": len(contenders),
        "seconds": float(seconds),
        "no_warm_up": not warm_up,
    }
    members["on_run"] = c.RunCallback(shielded(lambda one, repeats: contenders[one](repeats)))
    if probe is not None:
        members["on_probe"] = c.PrepareCallback(shielded(lambda _one: probe()))
    if profile is not None:
        members["profile"] = ctypes.pointer(to_struct(Profile, profile))
    if job is not None:
        members["job"] = ctypes.pointer(to_struct(Job, job))
    timings = [c.Timing() for _ in contenders]
    places = (ctypes.POINTER(c.Timing) * len(timings))(*map(ctypes.pointer, timings))
    context = Handle(lib.clpeak_context_destroy)
    check(lib.clpeak_context_create(None, context.pointer))
    status = lib.clpeak_time_in_turns(context.pointer, c.Contenders(**members), places)
    if raised:
        raise raised[0]
    check(status, context)
    return tuple(from_struct(Timing, timing) for timing in timings)
