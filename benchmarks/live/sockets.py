"""What many sockets cost in latency and memory, and what a long game costs to rejoin."""

import asyncio
import time
from statistics import median

from benchmarks.live import load, report, stage
from play.game.modes import Mode
from play.live.summaries import LINGER_SECONDS

RATE, SECONDS, SPELLS = 500, 6, 5


async def _latency(clients: list[load.Client]) -> load.Latency:
    await load.at_rate(clients, RATE, 2)
    return load.Latency([await load.at_rate(clients, RATE, SECONDS) for _ in range(SPELLS)])


async def many(database: str) -> None:
    with stage.site(database) as site:
        tickets = stage.teams(500)
        async with load.connected(site, tickets[:200]) as few:
            small = await _latency(few)
            before = stage.memory(site)
            async with load.connected(site, tickets[200:]) as more:
                await asyncio.sleep(3)
                each = (stage.memory(site) - before) / len(more) / 1000
                cpu, began = stage.cpu(site), time.monotonic()
                large = await _latency(few + more)
                busy = (stage.cpu(site) - cpu) / (time.monotonic() - began)
                audit = await load.audit(few + more)
    report.row(
        f"2,000 sockets at {RATE} moves a second, {database}",
        f"{large} on {busy:.2f} of a core, and with 200 {small}: "
        f"{large.p99 / small.p99:.1f}×; {audit}",
        "3×, none lost",
        audit and large.p99 <= 3 * small.p99,
    )
    report.row(f"An idle socket, {database}", f"{each:.0f} KB", "60 KB", each < 60)


async def rejoin() -> None:
    with stage.site("sqlite") as site:
        # Just short of a snapshot, which leaves the most events to read.
        games = {events: stage.seat(Mode.SOLO, 1) for events in (100, 10_090)}
        for events, tickets in games.items():
            async with load.connected(site, tickets) as (client,):
                for done in range(0, events, 10):
                    await asyncio.gather(*(client.move() for _ in range(min(10, events - done))))
        times: dict[int, list[float]] = {events: [] for events in games}
        for _ in range(15):
            await asyncio.sleep(LINGER_SECONDS + 0.5)  # the rooms leave memory
            for events, (ticket,) in games.items():
                await asyncio.sleep(0.2)
                start = time.perf_counter()
                client = await load.Client(site, ticket).open()
                times[events].append(time.perf_counter() - start)
                await client.close()
    short, long = map(median, times.values())
    figures = f"{long * 1000:.1f} ms, and {short * 1000:.1f} ms with 100: {long / short:.2f}×"
    report.row("Rejoining a game of 10,090 events", figures, "2×", long <= 2 * short)
