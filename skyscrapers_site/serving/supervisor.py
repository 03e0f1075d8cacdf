"""Keeps the background commands running, each in its own process."""

import gc
import logging
import multiprocessing
import os
import sys
import threading
from collections.abc import Sequence
from multiprocessing.process import BaseProcess

import django
from django import db
from django.core.management import call_command

from puzzles.workers.pool import end_with_parent

logger = logging.getLogger(__name__)

_RESTART_SECONDS = 2.0


def expect_kills() -> None:
    """Python's tracker frees the semaphores of a process that we kill, and would warn of it."""
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")


class Supervisor:
    def __init__(self, commands: Sequence[Sequence[str]]) -> None:
        self._processes: dict[tuple[str, ...], BaseProcess | None] = dict.fromkeys(
            map(tuple, commands)
        )
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_running, name="supervisor", daemon=True)

    def __enter__(self) -> None:
        expect_kills()
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        for process in filter(None, self._processes.values()):
            process.kill()  # Its work is in transactions, and resumes at the next start.
            process.join()

    def _keep_running(self) -> None:
        while True:
            for command, process in self._processes.items():
                if process and process.is_alive():
                    continue
                if process:
                    logger.warning("Restarting `%s`, which ended.", " ".join(command))
                process = multiprocessing.get_context("spawn").Process(target=_run, args=[command])
                process.start()
                self._processes[command] = process
            if self._stopping.wait(_RESTART_SECONDS):
                return


def _run(command: Sequence[str]) -> None:
    end_with_parent()
    if sys.platform != "win32":
        # In a process group of its own it gets no Ctrl-C, at which the task worker would warn.
        os.setpgrp()
    django.setup()
    # This shortens garbage collections, which can happen while a task holds SQLite's lock.
    gc.freeze()
    try:
        call_command(*command, skip_checks=True)
    except (db.OperationalError, db.InterfaceError, db.InternalError) as error:
        logger.warning("`%s` lost the database: %s", command[0], error)
