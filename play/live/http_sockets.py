"""The transport for networks that block websockets: a socket made of plain requests.

The client keeps one poll waiting for frames, and posts its messages beside it. Both sides count
what has passed. If the counts differ, something was lost, and the socket ends as a websocket would.
"""

import asyncio
import contextlib
import secrets
from http import HTTPStatus
from typing import Annotated, NamedTuple

import msgspec

from play.live.admission import Admission
from play.live.connection import Connection
from play.live.dispatch import dispatch
from play.live.hub import Hub

HOLD_SECONDS = 5  # a poll's longest wait. The Caddyfile takes 8 for a process that has frozen
ABANDONED_AFTER = 15  # seconds without a poll
MAX_UNPOLLED = 1024 * 1024  # characters, for a client that has stopped polling


class Exchange(msgspec.Struct, forbid_unknown_fields=True):
    """A request's body. With `received` it is a poll, and with no `socket` it opens one."""

    socket: Annotated[str, msgspec.Meta(max_length=80)] = ""
    received: int | None = None
    sent: int = 0
    messages: list[str] = []
    close: bool = False


class Answer(NamedTuple):
    status: int
    body: bytes = b""


class HttpSocket:
    """The `Transport`: it holds frames until a poll takes them."""

    connection: Connection
    admitting: asyncio.Task[None]
    expiry: asyncio.TimerHandle | None = None

    def __init__(self, key: str) -> None:
        self.key = key
        self.is_open = self.is_polled = False
        self.delivered = self.taken = 0  # frames and messages
        self.close_code: int | None = None
        self._frames: list[str] = []
        self._length = 0
        self._has_news = asyncio.Event()

    def open(self) -> None:
        self.is_open = True

    def send(self, text: str) -> None:
        self._length += len(text)
        if self._length > MAX_UNPOLLED:
            self._frames.clear()
            self.close(1006)
        elif self.close_code is None:
            self._frames.append(text)
            self._has_news.set()

    def close(self, code: int) -> None:
        self.close_code = self.close_code or code
        self._has_news.set()

    async def next_frames(self) -> list[str]:
        self.is_polled = True
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(HOLD_SECONDS):
                await self._has_news.wait()
        frames, self._frames, self._length = self._frames, [], 0
        self._has_news.clear()
        self.delivered += len(frames)
        self.is_polled = False
        return frames


class HttpSockets:
    """Those that this process holds. A socket's key begins with the name of its process."""

    def __init__(self, hub: Hub, admission: Admission) -> None:
        self._hub, self._admission = hub, admission
        self._sockets: dict[str, HttpSocket] = {}

    def new(self) -> HttpSocket:
        return HttpSocket(f"{self._hub.notifier.name}.{secrets.token_urlsafe(24)}")

    async def open(self, socket: HttpSocket, code: str, watch: bool) -> Answer:
        self._sockets[socket.key] = socket
        socket.admitting = asyncio.create_task(
            self._admission.admit(socket.connection, code, watch)
        )
        return await self._poll(socket)

    async def exchange(self, asked: Exchange) -> Answer:
        socket = self._sockets.get(asked.socket)
        if socket is None:
            return Answer(HTTPStatus.GONE)
        if asked.received == socket.delivered and not socket.is_polled:
            return await self._poll(socket)
        if asked.messages and asked.sent == socket.taken and socket.is_open:
            socket.taken += len(asked.messages)
            for text in asked.messages:
                dispatch(self._hub, socket.connection, text)
            if not asked.close:
                return Answer(HTTPStatus.NO_CONTENT)
        self._end(socket)
        return Answer(HTTPStatus.NO_CONTENT if asked.close else HTTPStatus.GONE)

    async def all_ended(self) -> None:
        """Wait until none is left. A closed socket lasts until a poll has taken its last frames."""
        while self._sockets:  # noqa: ASYNC110 (only at shutdown)
            await asyncio.sleep(0.02)

    async def _poll(self, socket: HttpSocket) -> Answer:
        if socket.expiry:
            socket.expiry.cancel()
        socket.expiry = asyncio.get_running_loop().call_later(ABANDONED_AFTER, self._end, socket)
        frames = await socket.next_frames()
        body = {"socket": socket.key, "frames": frames, "close": socket.close_code}
        if socket.close_code:
            self._end(socket)
        return Answer(HTTPStatus.OK, msgspec.json.encode(body))

    def _end(self, socket: HttpSocket) -> None:
        self._sockets.pop(socket.key, None)
        socket.close(1000)
        socket.admitting.cancel()
        self._hub.disconnect(socket.connection)
