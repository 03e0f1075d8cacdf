"""The hub and its background loops: started once in a process, and drained at its end."""

import asyncio
import contextlib
import contextvars
import logging
from collections.abc import Awaitable, Callable
from functools import cached_property, partial

from play.game.refusal import Refusal, Why
from play.live.asgi import App, Receive, Scope, Send
from play.live.hub import Hub
from play.live.pulse import pulse
from play.live.watch import Watch

logger = logging.getLogger(__name__)

DRAIN_SECONDS = 5


class Service:
    def __init__(self) -> None:
        self.draining = False
        self._tasks: list[asyncio.Task[None]] = []

    @cached_property
    def hub(self) -> Hub:
        return Hub()

    def start(self) -> None:
        if not self._tasks:
            loops = (self.hub.run, self.hub.bell.run, Watch(self.hub).run, partial(pulse, self.hub))
            # An empty context: these outlive the request that happened to start them.
            self._tasks = [
                asyncio.create_task(_keep_running(loop), context=contextvars.Context())
                for loop in loops
            ]

    async def drain(self) -> None:
        """Store and answer what has been received. Clients resend the rest to another process."""
        self.draining = True
        sockets = sum(len(audience.connections) for audience in self.hub.audiences.values())
        logger.info("Draining %d sockets.", sockets, extra={"fields": {"sockets": sockets}})
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.hub.flushed(), DRAIN_SECONDS)
        for audience in list(self.hub.audiences.values()):
            audience.on_leaving = None  # they are coming back, so they keep their places
            for connection in list(audience.connections):
                await connection.refuse(Refusal(Why.RESTARTING))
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


def with_live_service(app: App) -> App:
    """Daphne has no start-up event, so under plain `daphne` the first request starts it."""

    async def started(scope: Scope, receive: Receive, send: Send) -> None:
        service.start()
        await app(scope, receive, send)

    return started
