"""The load client. Besides timing moves, it checks that every event comes once and in order."""

import asyncio
import contextlib
import gc
import itertools
import os
import random
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import msgspec
from django.db.models import Count
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.live.stage import Ticket
from play.models import Event
from tests.sites import Site

_ids = (f"m{number}" for number in itertools.count())


async def dial(site: Site, ticket: Ticket) -> ClientConnection:
    return await connect(
        f"ws://127.0.0.1:{site.port}/ws/v1/g/{ticket.code}/",
        origin=site.url,
        additional_headers={"Cookie": f"sessionid={ticket.session}"},
        compression=None,
        ping_interval=None,
        open_timeout=60,
        max_queue=None,
        proxy=None,
    )


class Client:
    def __init__(self, site: Site, ticket: Ticket) -> None:
        self.site, self.ticket = site, ticket
        self.received = self.misplaced = self.acknowledged = 0
        self._waiting: dict[str, asyncio.Future[float]] = {}
        self._rng = random.Random(ticket.session)

    async def open(self) -> "Client":
        self.socket = await dial(self.site, self.ticket)
        state = msgspec.json.decode(await self.socket.recv())
        assert state["type"] == "state", state
        self.starts_at = state["game"]["starts_at"] / 1000
        self.seat, self.stream = state["you"], state["board"]["stream"]
        self.first = self.seq = state["board"]["seq"]
        puzzle = state["game"]["puzzle"]
        self._size = puzzle["size"]
        # One cell is left alone, so that the game never ends.
        self._cells = [cell for cell, given in enumerate(puzzle["givens"]) if not given][1:]
        self._reader = asyncio.create_task(self._read())
        return self

    async def close(self) -> None:
        self._reader.cancel()
        await self.socket.close()

    async def move(self, kind: str = "set", **fields: Any) -> float:
        """Send a command, by default a random height, and give the moment of its answer."""
        if kind == "set" and not fields:
            fields["cell"] = self._rng.choice(self._cells)
            fields["height"] = self._rng.randint(0, self._size)
        id_ = next(_ids)
        answer = self._waiting[id_] = asyncio.get_running_loop().create_future()
        message = {"type": kind, "id": id_, "board": self.stream, "seen": self.seq, **fields}
        await self.socket.send(msgspec.json.encode(message), text=True)
        return await answer

    async def _read(self) -> None:
        while True:
            frame = msgspec.json.decode(await self.socket.recv(decode=False))
            if frame["type"] == "events" and frame["stream"] == self.stream:
                for event in frame["events"]:
                    self.received += 1
                    self.misplaced += event["seq"] != self.seq + 1
                    self.seq = max(self.seq, event["seq"])
                    if event["seat"] == self.seat:
                        self.acknowledged += 1
                        self._answer(event["id"])
            elif frame["type"] == "ack":
                self._answer(frame["id"])
            elif frame["type"] == "error":
                for answer in self._waiting.values():
                    answer.set_exception(RuntimeError(frame["message"]))
                return

    def _answer(self, id_: str) -> None:
        if not (answer := self._waiting.pop(id_)).cancelled():
            answer.set_result(time.perf_counter())


@contextlib.asynccontextmanager
async def connected(site: Site, tickets: Sequence[Ticket]) -> AsyncIterator[list[Client]]:
    clients: list[Client] = []
    try:
        for start in range(0, len(tickets), 25):
            opening = (Client(site, ticket).open() for ticket in tickets[start : start + 25])
            clients += await asyncio.gather(*opening)
        os.sync()  # or the disk would stall later, on what setting up has written
        gc.collect()
        gc.freeze()  # or the client's own pauses would be counted against the server
        yield clients
    finally:
        gc.unfreeze()
        await asyncio.gather(*(client.close() for client in clients))


async def saturate(clients: Sequence[Client], seconds: float) -> float:
    """Moves a second, when each client moves again as soon as it is answered."""

    async def play(client: Client) -> int:
        moves = 0
        while time.perf_counter() - start < seconds:
            await client.move()
            moves += 1
        return moves

    start = time.perf_counter()
    return sum(await asyncio.gather(*map(play, clients))) / (time.perf_counter() - start)


async def at_rate(clients: Sequence[Client], rate: float, seconds: float) -> list[float]:
    """Each move's latency, from when it was due. Moves come at random, answered or not."""

    async def timed(client: Client, due: float) -> None:
        latencies.append(await client.move() - due)

    latencies: list[float] = []
    rng, due = random.Random(1), time.perf_counter()
    async with asyncio.TaskGroup() as moves:
        for _ in range(round(rate * seconds)):
            due += rng.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            moves.create_task(timed(rng.choice(clients), due))
    return latencies


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(len(values) * share)]


class Latency:
    """In milliseconds, over several spells. One stall of the disk decides a single spell's p99."""

    def __init__(self, spells: Sequence[Sequence[float]]) -> None:
        tails = [percentile(spell, 0.99) * 1000 for spell in spells]
        self.p99, self.worst = median(tails), max(tails)
        self.p50 = median(itertools.chain(*spells)) * 1000

    def __str__(self) -> str:
        return f"p99 {self.p99:.1f} ms (median {self.p50:.1f}, worst spell's p99 {self.worst:.0f})"


@dataclass(frozen=True)
class Audit:
    lost: int  # events stored but not received, or acknowledged but not stored
    misplaced: int

    def __bool__(self) -> bool:
        return not (self.lost or self.misplaced)

    def __str__(self) -> str:
        return f"{self.lost} lost, {self.misplaced} out of order"


async def audit(clients: Sequence[Client]) -> Audit:
    """Set what the clients got beside what the database holds."""
    rows = Event.objects.values_list("room__code", "stream").annotate(Count("pk"))
    stored = {(code, stream): count for code, stream, count in rows}

    def undelivered() -> int:
        return sum(
            abs(stored.get((c.ticket.code, c.stream), 0) - c.first - c.received) for c in clients
        )

    for _ in range(100):
        if undelivered():
            await asyncio.sleep(0.1)
    boards = {(c.ticket.code, c.stream): c.first for c in clients}
    new = sum(stored.get(board, 0) - first for board, first in boards.items())
    unstored = abs(sum(client.acknowledged for client in clients) - new)
    return Audit(undelivered() + unstored, sum(client.misplaced for client in clients))
