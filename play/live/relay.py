"""Taking a request to the process that holds its HTTP socket, since a proxy may send it to any."""

import asyncio
import itertools
from http import HTTPStatus
from typing import Any

import msgspec

from play.live.http_sockets import HOLD_SECONDS, Answer, Exchange, HttpSockets
from play.live.notifier import Notifier

TRIP_SECONDS = 2


class Relay:
    """It goes through Redis, which may lose it. That ends the socket, and so loses no move."""

    def __init__(self, notifier: Notifier, sockets: HttpSockets) -> None:
        self._notifier, self._sockets = notifier, sockets
        self._numbers = itertools.count()
        self._awaited: dict[int, asyncio.Future[Answer]] = {}
        self._answering: set[asyncio.Task[None]] = set()
        notifier.listen("exchange", self._on_exchange)
        notifier.listen("answer", self._on_answer)

    async def exchange(self, asked: Exchange) -> Answer:
        holder = asked.socket.partition(".")[0]
        if holder == self._notifier.name:
            return await self._sockets.exchange(asked)
        if not self._notifier.reachable:
            # The client asks again at once, until the proxy happens to choose the holder.
            return Answer(HTTPStatus.MISDIRECTED_REQUEST)
        number = next(self._numbers)
        self._awaited[number] = asyncio.get_running_loop().create_future()
        self._notifier.notify("exchange", holder, (number, msgspec.to_builtins(asked)))
        try:
            async with asyncio.timeout(TRIP_SECONDS + HOLD_SECONDS * (asked.received is not None)):
                return await self._awaited[number]
        except TimeoutError:
            return Answer(HTTPStatus.GONE)
        finally:
            del self._awaited[number]

    def _on_exchange(self, process: str, content: Any) -> None:
        async def answer(number: int, asked: Any) -> None:
            given = await self._sockets.exchange(msgspec.convert(asked, Exchange))
            self._notifier.notify("answer", process, (number, int(given.status), given.body))

        task = asyncio.create_task(answer(*content))
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    def _on_answer(self, process: str, content: Any) -> None:
        number, status, body = content
        if (awaited := self._awaited.get(number)) and not awaited.done():
            awaited.set_result(Answer(status, body))
