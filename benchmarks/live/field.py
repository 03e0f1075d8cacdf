"""A whole race of 1,000 beside one of 100, from joining to the results, on default limits."""

import asyncio
import random
import time
from dataclasses import dataclass
from typing import Any

import msgspec

from benchmarks.live import load, report, stage
from play import rooms
from play.game.modes import Mode
from play.models import Event, Seat
from puzzles.library import stock
from tests import samples
from tests.sites import Site

SOLVING_SECONDS = (15, 25)  # the quickest racer's time, and the slowest's
AT_A_TIME = 50


class Racer:
    def __init__(self, site: Site, ticket: stage.Ticket) -> None:
        self.site, self.ticket = site, ticket
        self.answered: set[str] = set()
        self.bytes, self.clues_at = 0, 0.0
        self.began, self.ended = asyncio.Event(), asyncio.Event()

    async def join(self) -> None:
        self.socket = await load.dial(self.site, self.ticket)
        self.state = msgspec.json.decode(await self.socket.recv())
        assert self.state["type"] == "state", self.state
        self.reading = asyncio.create_task(self._read())

    async def send(self, kind: str, id_: str, **fields: Any) -> None:
        await self.socket.send(msgspec.json.encode({"type": kind, "id": id_, **fields}), text=True)

    async def race(self, blanks: list[tuple[int, int]]) -> None:
        await self.began.wait()
        rng, board = random.Random(self.ticket.session), self.state["board"]["stream"]
        pace = rng.uniform(*SOLVING_SECONDS) / len(blanks)
        for cell, height in blanks:
            await asyncio.sleep(pace * rng.uniform(0.5, 1.5))
            await self.send("set", f"m{cell}", board=board, seen=0, cell=cell, height=height)
        await self.ended.wait()

    async def _read(self) -> None:
        while True:
            data = await self.socket.recv(decode=False)
            self.bytes += len(data)
            frame = msgspec.json.decode(data)
            assert frame["type"] != "error", frame
            if frame["type"] == "events" and frame["stream"]:
                self.answered.update(event["id"] for event in frame["events"])
            elif frame["type"] == "state" and frame["board"]:
                self.state, self.clues_at = frame, self.clues_at or time.perf_counter()
                self.began.set()
                if frame["game"]["phase"] == "over":
                    self.ended.set()


@dataclass(frozen=True)
class Race:
    cpu: float
    spread: float  # seconds from the first racer's clues to the last's
    kilobytes: float  # sent to each
    lost: int  # moves unanswered or unstored, and racers who were not told their stored place


async def _race(site: Site, size: int) -> Race:
    samples.stored(made := samples.fresh(5))
    users = stage.guests(size)
    room = rooms.create(users[0], Mode.RACE, stock.DEFAULT)
    racers = [Racer(site, stage.ticket(room, user)) for user in users]
    before, places = stage.cpu(site), asyncio.Semaphore(AT_A_TIME)

    async def enter(racer: Racer) -> None:
        async with places:
            await racer.join()
        await racer.send("ready", "ready", on=True)

    async with asyncio.timeout(120):
        await asyncio.gather(*map(enter, racers))
        await racers[0].send("start", "start")
        await asyncio.gather(*(racer.race(samples.blanks(made)) for racer in racers))
    cpu = stage.cpu(site) - before

    moves = size * len(samples.blanks(made))
    stored = dict(Seat.objects.filter(game__room=room).values_list("member__seat", "place"))
    lost = abs(moves - Event.objects.filter(room=room).exclude(stream=0).count())
    lost += moves - sum(len(racer.answered) for racer in racers)
    for racer in racers:
        (own,) = (m for m in racer.state["members"] if m["seat"] == racer.state["you"])
        lost += own["result"]["place"] != stored[own["seat"]]
        racer.reading.cancel()
        racer.socket.transport.abort()
    assert sorted(stored.values()) == list(range(1, size + 1))
    clues_at = [racer.clues_at for racer in racers]
    kilobytes = sum(racer.bytes for racer in racers) / size / 1000
    return Race(cpu, max(clues_at) - min(clues_at), kilobytes, lost)


async def thousand() -> None:
    with stage.site("sqlite", env={}) as site:
        small = await _race(site, 100)
        large = await _race(site, 1000)
    lost, ratio = small.lost + large.lost, large.cpu / small.cpu
    sent = f"{large.kilobytes:.0f} KB to each racer, and {small.kilobytes:.0f} KB with 100"
    report.row("A race of 1,000", f"{lost} lost; {sent}", "None lost", not lost)
    spread = f"{large.spread:.2f} s"
    report.row("From its first racer's clues to its last's", spread, "1 s", large.spread <= 1)
    figures = f"{large.cpu:.1f} s, and {small.cpu:.1f} s with 100: {ratio:.1f}×"
    report.row("Its processor time", figures, "15×", ratio <= 15)
