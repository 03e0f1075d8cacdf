"""Making engine work yield the processor to the server, without ever starving it."""

import ctypes
import os
import platform
import struct
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 10

_SLICE_NANOSECONDS = 20_000_000
_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}  # Python has no name for this system call


def lower() -> None:
    """On Linux this lowers the calling thread and those that it starts. Elsewhere, the process."""
    if sys.platform == "win32":
        return
    niceness = os.nice(NICENESS)
    # Niceness is not enough: when the server wakes, it must still wait for this thread's time slice
    # to end. From Linux 6.12, a thread with shorter slices can interrupt one with longer slices,
    # so this one asks for long slices. Older kernels ignore the request.
    number = _SCHED_SETATTR.get(platform.machine())
    if sys.platform == "linux" and number and sys.maxsize > 2**32:
        wanted = struct.pack(
            "IIQiIQQQ", 48, os.SCHED_OTHER, 0, niceness, 0, _SLICE_NANOSECONDS, 0, 0
        )
        ctypes.CDLL(None).syscall(number, 0, wanted, 0)


_low_priority_thread = ThreadPoolExecutor(1, "low priority", lower)


def run_at_low_priority(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run work on a low-priority thread, so that the calling task can write at full priority.

    On a busy machine, a low-priority transaction holds SQLite's lock ten times as long, and every
    move waits for it.
    """
    language = translation.get_language()

    def run() -> T:
        with translation.override(language):
            return work(*args, **kwargs)

    return _low_priority_thread.submit(run).result()
