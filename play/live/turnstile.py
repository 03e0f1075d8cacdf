"""The bound on handshakes: a few at work, a queue behind them, and a time to retry for the rest."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from play.game.refusal import Crowded

AT_WORK = 16  # enough to share commits, and few enough that a batch of moves stays short
MAX_QUEUED = 400
LONGEST_WAIT = 5.0  # seconds in the queue, well within the time after which clients give up
# The longest is what a page waits anyway, so a racer is back as soon after an outage.
SOONEST_RETRY, LATEST_RETRY = 0.5, 8.0


class Turnstile:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_WORK)
        self._queued = 0
        self._seconds_each = 0.005  # between one handshake and the next, while there is a queue
        self._passed_at = self._booked_until = 0.0

    def require_room(self) -> None:
        if self._queued >= MAX_QUEUED:
            raise self._refusal()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Cancel the task of a client that has left, and it gives up its place in the queue."""
        self._queued += 1
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._places.acquire()
        except TimeoutError:
            raise self._refusal() from None
        finally:
            self._queued -= 1
        try:
            yield
        finally:
            self._places.release()
            now = time.monotonic()
            if self._queued and self._passed_at:
                self._seconds_each += (now - self._passed_at - self._seconds_each) / 100
            self._passed_at = now if self._queued else 0.0

    def _refusal(self) -> Crowded:
        """Each is booked a moment of its own, so that they return as fast as they can be let in."""
        now = time.monotonic()
        queue_half_gone = now + max(SOONEST_RETRY, self._queued * self._seconds_each / 2)
        booked = max(self._booked_until + self._seconds_each, queue_half_gone)
        if booked > now + LATEST_RETRY:
            return Crowded(round(1000 * random.uniform(LATEST_RETRY / 2, LATEST_RETRY)))
        self._booked_until = booked
        return Crowded(round(1000 * (booked - now)))
