"""A thread with a database connection of its own, so that pages cannot hold it up."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from django import db

T = TypeVar("T")

_ASK_EVERY = 0.001  # seconds


class DatabaseThread:
    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name, _ask_often_for_the_lock)

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._executor, _mending, work)


def _mending(work: Callable[[], T]) -> T:
    try:
        return work()
    except db.Error:
        # No request cycle replaces this thread's connection. Closing the real one first keeps a
        # pool from handing it back: it may be to a server that has since become read-only.
        with contextlib.suppress(Exception):
            db.connection.connection.close()
        with contextlib.suppress(db.Error):
            db.connection.close()
        raise


def _ask_often_for_the_lock() -> None:
    """SQLite's own waits grow to 100 ms, which miss the gaps between an import's transactions."""
    own = db.connections["default"]
    if own.vendor == "sqlite":
        options = own.settings_dict["OPTIONS"]
        own.settings_dict = own.settings_dict | {"OPTIONS": options | {"timeout": _ASK_EVERY}}
        own.execute_wrappers.append(partial(_until_free, options["timeout"]))


def _until_free(seconds: float, execute: Callable[..., T], *statement: Any) -> T:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return execute(*statement)
        except db.OperationalError as error:
            code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF  # without its detail
            if code != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
