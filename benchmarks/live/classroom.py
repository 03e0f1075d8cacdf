"""The latency of a class's moves with its teacher's live view open, beside that without it."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator

import msgspec

from benchmarks.live import load, report, stage
from play import rooms
from play.game import commands as c
from play.game.modes import Mode
from play.models import Room
from tests.sites import Site

PUPILS = 30
# Two heights a second from each pupil, at random, give the engine new positions without a rest.
RATE, SECONDS, ROUNDS = 2 * PUPILS, 6, 9
TARGET = 1.5


async def live_view() -> None:
    with stage.site("sqlite") as site:
        teacher, *pupils = stage.seat(Mode.PRACTICE, 1 + PUPILS)
        room = Room.objects.get(code=teacher.code)
        for command in (c.Start(id="start"), c.WatchBoards(on=True, id="watch")):
            rooms.act(room, room.members.get(seat=1).user, command)
        closed, opened, seen = [], [], Counter[str]()
        async with load.connected(site, pupils) as clients:
            async with _watching(site, teacher, Counter()):  # the engine's process starts
                await load.at_rate(clients, RATE, 4)
            for _ in range(ROUNDS):
                await asyncio.sleep(1)  # the engine's last job ends
                closed.append(await load.at_rate(clients, RATE, SECONDS))
                async with _watching(site, teacher, seen):
                    opened.append(await load.at_rate(clients, RATE, SECONDS))
            audit = await load.audit(clients)
    without, within = load.Latency(closed), load.Latency(opened)
    ratio = within.p99 / without.p99
    figures = (
        f"{within}, and without it {without}: {ratio:.2f}×; {seen['boards']} boards sent, "
        f"{seen['analysed']} with a technique; {audit}"
    )
    met = audit and seen["analysed"] > seen["boards"] / 2 and ratio <= TARGET
    report.row(f"Moves in a class of {PUPILS} with the live view open", figures, f"{TARGET}×", met)


@contextlib.asynccontextmanager
async def _watching(site: Site, ticket: stage.Ticket, seen: Counter[str]) -> AsyncIterator[None]:
    async with await load.dial(site, ticket) as socket:

        async def read() -> None:
            async for text in socket:
                boards = msgspec.json.decode(text).get("boards", ())
                seen.update(boards=len(boards), analysed=sum(bool(b["technique"]) for b in boards))

        await socket.recv()
        await socket.send('{"type": "follow_boards"}')
        reader = asyncio.create_task(read())
        yield
        reader.cancel()
