"""Telling other processes through Redis that a room has changed.

This only makes them notice sooner. Each one also polls the database, so a notice may be lost.
"""

import asyncio
import contextlib
import logging
import secrets
from collections import deque
from collections.abc import Callable
from typing import Any

from channels.layers import channel_layers

from play.live import metrics

logger = logging.getLogger(__name__)

_GROUP = "hubs"
_ECHO_SECONDS = 2.0

# Its kind, a room's id, and its content. "opened" says that a process now has sockets in the room.
# "head", "point" and "presence" are sent only while another process has some too.
# Notices of a kind that has a listener name the process that they are for, in place of a room.
Notice = list[Any]


class Notifier:
    def __init__(
        self, on_notice: Callable[[str, Notice], None], on_reach: Callable[[], None]
    ) -> None:
        self.enabled = "default" in channel_layers
        self._on_notice, self._on_reach = on_notice, on_reach
        self.name = secrets.token_hex(8)
        self._listeners: dict[str, Callable[[str, Any], None]] = {}
        self._unsent: deque[Notice] = deque(maxlen=10_000)
        self._has_unsent = asyncio.Event()
        self.reachable: bool | None = None

    def listen(self, kind: str, listener: Callable[[str, Any], None]) -> None:
        self._listeners[kind] = listener

    def notify(self, *notice: Any) -> None:
        if self.reachable:
            self._unsent.append(list(notice))
            self._has_unsent.set()

    async def run(self) -> None:
        while self.enabled:
            # Make a new layer each time, because the old one would not notice a lost subscription.
            layer: Any = channel_layers.make_backend("default")
            try:
                async with asyncio.timeout(_ECHO_SECONDS * 3):
                    channel = await layer.new_channel()
                    await layer.group_add(_GROUP, channel)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._subscribe(layer, channel))
                    tasks.create_task(self._publish(layer))
            except Exception as error:
                if self.reachable is not False:
                    logger.warning("Redis is unreachable, so play goes on by polling: %r", error)
                self._set_reachable(False)
            with contextlib.suppress(Exception):
                await asyncio.wait_for(layer.flush(), 1)
            await asyncio.sleep(1)

    async def _publish(self, layer: Any) -> None:
        while True:
            self._has_unsent.clear()
            notices = [self._unsent.popleft() for _ in range(len(self._unsent))]
            await layer.group_send(_GROUP, {"type": "ring", "from": self.name, "rings": notices})
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_ECHO_SECONDS):
                    await self._has_unsent.wait()

    async def _subscribe(self, layer: Any, channel: str) -> None:
        while True:
            # Our own messages come back to us, so silence means that the connection is dead.
            async with asyncio.timeout(_ECHO_SECONDS * 3):
                message = await layer.receive(channel)
            if self.reachable is False:
                logger.info("Redis is back.")
            if not self.reachable:
                self._set_reachable(True)
                self._on_reach()
            if message["from"] != self.name:
                for notice in message["rings"]:
                    self._hear(message["from"], notice)

    def _hear(self, process: str, notice: Notice) -> None:
        kind, subject, content = notice
        if kind not in self._listeners:
            self._on_notice(process, notice)
        elif subject == self.name:
            self._listeners[kind](process, content)

    def _set_reachable(self, reachable: bool) -> None:
        self.reachable = reachable
        metrics.redis_up.set(reachable)
