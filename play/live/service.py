"""The hub and its background loops: started once in a process, and drained at its end."""

import asyncio
import contextlib
import contextvars
import logging
from collections.abc import Awaitable, Callable
from functools import cached_property, partial

from play.game.refusal import Reason, Refusal
from play.live.admission import Admission
from play.live.http_sockets import HttpSockets
from play.live.hub import Hub
from play.live.poller import Poller
from play.live.relay import Relay
from play.live.summaries import send_summaries

logger = logging.getLogger(__name__)

DRAIN_SECONDS = 5
LAST_POLL_SECONDS = 2  # for a client on plain HTTP that was between two polls


class Service:
    relay: Relay

    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []

    @cached_property
    def hub(self) -> Hub:
        return Hub()

    @cached_property
    def admission(self) -> Admission:
        return Admission(self.hub)

    @cached_property
    def http_sockets(self) -> HttpSockets:
        return HttpSockets(self.hub, self.admission)

    @property
    def draining(self) -> bool:
        return self.hub.draining

    def start(self) -> None:
        if not self._tasks:
            self.relay = Relay(self.hub.notifier, self.http_sockets)
            loops = (
                self.hub.run,
                self.hub.notifier.run,
                Poller(self.hub).run,
                partial(send_summaries, self.hub),
            )
            # The loops get an empty context, because they outlive the request that starts them.
            self._tasks = [
                asyncio.create_task(_keep_running(loop), context=contextvars.Context())
                for loop in loops
            ]

    async def drain(self) -> None:
        """Store and answer what has been received. Clients resend the rest to another process."""
        self.hub.draining = True
        count = len(self.hub.connections())
        logger.info("Draining %d sockets.", count, extra={"fields": {"sockets": count}})
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.hub.flushed(), DRAIN_SECONDS)
        for sockets in list(self.hub.room_sockets.values()):
            sockets.on_leaving = None  # they are coming back, so they keep their places
            for connection in list(sockets.connections):
                connection.refuse(Refusal(Reason.RESTARTING))
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.http_sockets.all_ended(), LAST_POLL_SECONDS)
        for task in self._tasks:
            task.cancel()


async def _keep_running(loop: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await loop()
        except Exception:
            logger.exception("A background loop failed, and is starting again")
            await asyncio.sleep(0.1)


service = Service()
