"""One pool of processes for engine work, so that a slow search never delays a move."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

from puzzles.workers import priority

P = ParamSpec("P")
T = TypeVar("T")


class BusyError(Exception):
    """The work was not done, because its queue was full or its process died."""


class Queue:
    """The share of the pool for one kind of work, so that a hint never waits behind a paste."""

    def __init__(self, *, at_once: int, most_jobs: int) -> None:
        self.at_once = at_once
        self._places = threading.BoundedSemaphore(most_jobs)
        self._runners = ThreadPoolExecutor(at_once)

    def submit(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """`work` must be importable without Django's settings."""
        if not self._places.acquire(blocking=False):
            raise BusyError
        future = self._runners.submit(_run, partial(work, *args, **kwargs))
        future.add_done_callback(lambda _: self._places.release())
        return future


HINTS = Queue(at_once=2, most_jobs=200)
PASTES = Queue(at_once=2, most_jobs=32)
PAGES = Queue(at_once=2, most_jobs=32)  # for lessons and reviews
CURATING = Queue(at_once=2, most_jobs=8)
SETTING = Queue(at_once=2, most_jobs=12)  # for players' editors, whose pages wait
DAILIES = Queue(at_once=1, most_jobs=2)
LIVE_VIEWS = Queue(at_once=1, most_jobs=64)  # each room has one job at most

_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None


def _run(job: Callable[[], T]) -> T:
    global _pool
    with _lock:
        _pool = _pool or _new_pool()
        try:
            future = _pool.submit(job)
        except BrokenProcessPool:
            _pool = _new_pool()
            future = _pool.submit(job)
    try:
        return future.result()
    except BrokenProcessPool as error:
        raise BusyError from error


def _new_pool() -> ProcessPoolExecutor:
    """The executor starts another process only when all that it has are busy."""
    most = sum(
        queue.at_once for queue in (HINTS, PASTES, PAGES, CURATING, SETTING, DAILIES, LIVE_VIEWS)
    )
    return ProcessPoolExecutor(most, multiprocessing.get_context("spawn"), _start_worker)


def _start_worker() -> None:
    priority.lower()
    end_with_parent()


def end_with_parent() -> None:
    """Make this child process exit when its parent does, even if killed, and ignore Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    parent = multiprocessing.parent_process()

    def follow() -> None:
        assert parent
        parent.join()
        os._exit(0)

    threading.Thread(target=follow, daemon=True).start()
