"""The process in which `serve` makes pages, since Python runs one thread of a process at a time.

Requests and replies cross one pair of sockets, as numbered pickles.
"""

import asyncio
import contextlib
import gc
import itertools
import logging
import multiprocessing
import os
import pickle
import signal
import socket
import struct
import sys
import threading
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from importlib import import_module
from typing import Any

import django
from django.conf import settings
from django.db import connection

from play.live.asgi import Scope
from play.live.threads import retry_sqlite_lock_often
from puzzles.workers.pool import end_with_parent
from skyscrapers_site.serving import limits
from skyscrapers_site.serving.pages import Reply, respond
from skyscrapers_site.serving.supervisor import expect_kills

logger = logging.getLogger(__name__)

_LENGTH = struct.Struct("!I")
_READY = b"."  # The database has been migrated by the time that this is sent.
_RESTART_SECONDS = 1
_FAILED = Reply(500, [(b"Content-Type", b"text/plain")], b"Internal Server Error\n")


class PageProcess:
    """Enter it before there is any thread or database connection, which a fork would copy."""

    def __init__(self) -> None:
        self._numbers = itertools.count()
        self._unanswered: dict[int, asyncio.Future[Reply]] = {}
        self._requests: asyncio.Queue[bytes] = asyncio.Queue()

    def __enter__(self) -> "PageProcess":
        expect_kills()
        # A fork saves loading Django again, and shares its memory. It is only safe on Linux.
        self._launch("fork" if sys.platform == "linux" else "spawn")
        return self

    def __exit__(self, *_: object) -> None:
        self._end()

    def start(self) -> None:
        """Call this once the event loop runs."""
        self._task = asyncio.create_task(self._keep_running())

    def respond(self, scope: Scope, body: bytes) -> asyncio.Future[Reply]:
        number = next(self._numbers)
        reply = self._unanswered[number] = asyncio.get_running_loop().create_future()
        self._requests.put_nowait(pickle.dumps((number, scope, body)))
        return reply

    def _launch(self, method: str) -> None:
        self._socket, theirs = socket.socketpair()
        addresses = (settings.ALLOWED_HOSTS, settings.SITE_URL)  # `serve` adds to these.
        context: Any = multiprocessing.get_context(method)
        self._process = context.Process(target=_serve, args=[theirs, *addresses], name="pages")
        with theirs:
            self._process.start()

    def _end(self) -> None:
        self._process.kill()  # Its writes are in transactions.
        self._process.join()

    async def _keep_running(self) -> None:
        while True:
            reader, writer = await asyncio.open_connection(sock=self._socket)
            writer.write(_READY)
            writing = asyncio.create_task(self._write(writer))
            with contextlib.suppress(EOFError, OSError):
                await self._read(reader)
            logger.warning("Restarting the process for pages, which ended.")
            writing.cancel()
            writer.close()
            self._end()
            self._requests = asyncio.Queue()  # These wait for the new process.
            while self._unanswered:
                self._unanswered.popitem()[1].set_result(_FAILED)
            await asyncio.sleep(_RESTART_SECONDS)
            self._launch("spawn")

    async def _write(self, writer: asyncio.StreamWriter) -> None:
        while True:
            writer.write(await self._requests.get())

    async def _read(self, reader: asyncio.StreamReader) -> None:
        while True:
            (length,) = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
            number, reply = pickle.loads(await reader.readexactly(length))
            self._unanswered.pop(number).set_result(reply)


def _serve(link: socket.socket, hosts: list[str], site_url: str) -> None:
    end_with_parent()
    # A service manager signals every process, and pages are needed until the parent has drained.
    signal.signal(signal.SIGTERM, lambda *_: None)
    django.setup()
    settings.ALLOWED_HOSTS, settings.SITE_URL = hosts, site_url
    gc.freeze()
    gc.set_threshold(20_000)  # A page makes thousands of objects, and frees nearly all by itself.
    # A thread that holds a database lock needs the interpreter back after every statement.
    sys.setswitchinterval(0.001)
    one_writer = threading.Lock()

    def answer(number: int, scope: Scope, body: bytes) -> None:
        try:
            reply = respond(scope, body)
        except Exception:
            logger.exception("%s failed", scope["path"])
            reply = _FAILED
        message = pickle.dumps((number, reply))
        with one_writer:
            link.sendall(_LENGTH.pack(len(message)) + message)

    threads = ThreadPoolExecutor(limits.PAGE_THREADS, "pages", retry_sqlite_lock_often)
    requests = link.makefile("rb")
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        requests.read(len(_READY))
        import_module("play.ranking.counting").start()  # It imports models, so not before now.
        begun = deque[Future[None]](maxlen=limits.PAGES_AT_ONCE[connection.vendor])
        while True:
            request = pickle.load(requests)
            if len(begun) == begun.maxlen:  # It may have been sent ahead of its turn.
                wait([begun[0]], limits.SLOW_PAGE_SECONDS)
            begun.append(threads.submit(answer, *request))
    os._exit(0)  # The parent has gone, so nobody waits for what the threads are doing.
