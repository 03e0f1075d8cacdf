"""The websocket transport: it joins one ASGI socket to admission and dispatch."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial
from typing import Protocol

from play.live import handshake
from play.live.asgi import Receive, Scope, Send
from play.live.connection import Transport
from play.live.dispatch import dispatch
from play.live.service import service


class DirectSocket(Transport, Protocol):
    """A server may put one in the scope, as "direct", to spare each frame ASGI's queues."""

    on_message: Callable[[str | None], None]  # which it calls in place of `websocket.receive`


async def room_socket(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()  # websocket.connect
    direct: DirectSocket | None = scope.get("direct")
    transport = direct or _AsgiSocket(send)
    connection = handshake.connection_for(scope, transport)
    on_message = partial(dispatch, service.hub, connection)
    if direct:
        direct.on_message = on_message
    code, watch = scope["url_route"]["kwargs"]["code"], handshake.watches(scope)
    admitting = asyncio.create_task(service.admission.admit(connection, code, watch))
    try:
        while (message := await receive())["type"] == "websocket.receive":
            on_message(message.get("text"))
    finally:
        admitting.cancel()
        service.hub.disconnect(connection)


class _AsgiSocket:
    """Sends in order, with a task that lasts only while there is something to send."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._unsent: list[dict[str, object]] = []
        self._sending: asyncio.Task[None] | None = None

    def open(self) -> None:
        self._add({"type": "websocket.accept"})

    def send(self, text: str) -> None:
        self._add({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        self._add({"type": "websocket.close", "code": code})

    def _add(self, message: dict[str, object]) -> None:
        self._unsent.append(message)
        self._sending = self._sending or asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        while self._unsent:
            # Servers differ in what they raise for a socket that is closing.
            with contextlib.suppress(Exception):
                await self._send(self._unsent.pop(0))
        self._sending = None
