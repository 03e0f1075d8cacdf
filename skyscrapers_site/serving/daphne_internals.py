"""With daphne_sockets.py, every use of Daphne, Twisted and Autobahn, and of their private parts.

tests/site/test_daphne_internals.py lists those parts, and fails when a new release changes one.
Importing this module installs Twisted's reactor, so only `serve` does.
"""

import asyncio
import socket
import time
from collections.abc import Callable
from functools import cache
from http import HTTPStatus
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings
from django.urls import reverse
from twisted.internet import defer, reactor, tcp

from play.live.asgi import App
from play.live.service import service
from skyscrapers_site.serving import limits
from skyscrapers_site.serving.daphne_sockets import DirectSocket

_reactor: Any = reactor


class BoundedServer(Server):  # type: ignore[misc]
    def __init__(
        self, app: App, host: str, port: int, most_connections: int, started: Callable[[], None]
    ) -> None:
        self._most_connections = most_connections
        interface = host.replace(":", r"\:")
        super().__init__(
            app,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
            websocket_max_message_size=limits.MAX_FRAME_BYTES,
            websocket_max_frame_size=limits.MAX_FRAME_BYTES,
            websocket_handshake_timeout=20,
            request_buffer_size=256 * 1024,
            ready_callable=lambda: _reactor.callLater(0, started),
        )

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._listener = _Listener(port, self._most_connections)
        self.http_factory.timeOut = limits.IDLE_SECONDS
        # Accepted connections inherit the size of this buffer.
        port.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.KERNEL_BUFFER_BYTES)
        protocol_for = self.http_factory.buildProtocol

        def build(address: Any) -> Any:
            protocol = protocol_for(address)
            protocol.requestFactory = _BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["direct"] = DirectSocket(protocol)
        return super().create_application(protocol, scope)

    def kill_all_applications(self) -> defer.Deferred[None]:
        """Daphne's own version cancels every request and socket at once."""

        async def stop() -> None:
            await service.drain()
            self._listener.stop()
            await asyncio.sleep(0.2)  # Close frames and the last responses leave meanwhile.
            tasks = [details.get("application_instance") for details in self.connections.values()]
            running = [task for task in tasks if task and not task.done()]
            if running:
                for task in (await asyncio.wait(running, timeout=2))[1]:
                    task.cancel()

        return defer.Deferred.fromFuture(asyncio.ensure_future(stop()))


class _Listener:
    """Accepts connections up to a limit. Further ones wait in the kernel's queue."""

    def __init__(self, port: Any, most: int) -> None:
        self._port, self._most = port, most
        self._open: set[_Connection] = set()
        self._accept = port.doRead
        port.doRead = self._accept_if_room
        port.transport = lambda *arguments: _Connection(self._open, *arguments)

    def _accept_if_room(self) -> None:
        if room := self._most - len(self._open):
            self._port.numberAccepts = min(self._port.numberAccepts, room)
            self._accept()
            return
        for connection in self._open:
            connection.close_if_idle()
        self._port.stopReading()
        _reactor.callLater(0.05, self._resume)

    def _resume(self) -> None:
        if self._port.connected and not self._port.disconnecting:
            self._port.startReading()

    def stop(self) -> None:
        self._port.stopListening()


class _Connection(tcp.Server):
    def __init__(self, open_connections: set["_Connection"], *arguments: Any) -> None:
        super().__init__(*arguments)
        # None during a request. A websocket is a request that never finishes.
        self.idle_since: float | None = time.monotonic()
        self._open_connections = open_connections
        open_connections.add(self)

    def close_if_idle(self) -> None:
        if self.idle_since and time.monotonic() - self.idle_since > limits.IDLE_SECONDS_WHEN_FULL:
            self.unregisterProducer()  # type: ignore[no-untyped-call]
            # What is left of the last response is sent first.
            self.loseConnection()  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        self._open_connections.discard(self)
        super().connectionLost(reason)


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    """Marks its connection as busy, and refuses a request that is too large or arrives too slowly.

    Twisted makes one on a request's first line, and passes it on only when all of it has come.
    """

    received = 0

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Django parses a form, in its own process.
        super().__init__(*arguments, **options, parsePOSTFormSubmission=False)
        self.channel.transport.idle_since = None
        self._wait_for_the_rest(limits.REQUEST_SECONDS)

    def _wait_for_the_rest(self, seconds: float) -> None:
        self._deadline = asyncio.get_running_loop().call_later(
            seconds, self._check_pace, self.received
        )

    def _check_pace(self, received_before: int) -> None:
        earned = (self.received - received_before) / limits.SLOWEST_BYTES_A_SECOND
        if earned >= 1:
            self._wait_for_the_rest(earned)
        else:
            self._refuse(HTTPStatus.REQUEST_TIMEOUT, "The request took too long to arrive.")

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._is_within_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        if self._is_within_limit(self.received):
            super().handleContentChunk(data)

    def process(self) -> None:
        self._deadline.cancel()
        if not self.channel.transport.disconnecting:  # A refused request may still be completed.
            super().process()

    def finish(self) -> None:
        self.channel.transport.idle_since = time.monotonic()
        super().finish()

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        self._deadline.cancel()
        super().connectionLost(reason)

    def _is_within_limit(self, size: int) -> bool:
        if size <= limits.MAX_BODY_BYTES:
            return True
        is_import = self.channel._path.partition(b"?")[0].endswith(_import_path())
        most = limits.MAX_IMPORT_BYTES if is_import else limits.MAX_BODY_BYTES
        if size > most:
            message = f"The request is larger than {most / 2**20:g} MB."
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        return size <= most

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        transport = self.channel.transport
        if not transport.disconnecting:
            transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: text/plain\r\n"
                f"Content-Length: {len(message)}\r\nConnection: close\r\n\r\n{message}".encode()
            )
            self.channel.loseConnection()


@cache
def _import_path() -> bytes:
    """Without any sub-path, which a proxy may or may not have taken off."""
    return reverse("admin:puzzles_job_import").removeprefix(settings.SITE_PATH).encode()
