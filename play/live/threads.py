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

_RETRY_EVERY = 0.001  # seconds


class DatabaseThread:
    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name, retry_sqlite_lock_often)

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(
            self._executor, _closing_after_error, work
        )


def _closing_after_error(work: Callable[[], T]) -> T:
    try:
        return work()
    except db.Error:
        # Django replaces a broken connection only between requests, and this thread serves none.
        # The driver's connection is closed first so that a pool cannot hand it out again: it may
        # lead to a server that has since become read-only.
        with contextlib.suppress(Exception):
            db.connection.connection.close()
        with contextlib.suppress(db.Error):
            db.connection.close()
        raise


def retry_sqlite_lock_often() -> None:
    """SQLite sleeps up to 100 ms between tries, and would miss the gaps in an import's writes."""
    own = db.connections["default"]
    if own.vendor == "sqlite":
        options = own.settings_dict["OPTIONS"]
        own.settings_dict = own.settings_dict | {"OPTIONS": options | {"timeout": _RETRY_EVERY}}
        own.execute_wrappers.append(partial(_retry_while_locked, options["timeout"]))


def _retry_while_locked(seconds: float, execute: Callable[..., T], *statement: Any) -> T:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return execute(*statement)
        except db.OperationalError as error:
            code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF  # drop the extended code
            if code != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
