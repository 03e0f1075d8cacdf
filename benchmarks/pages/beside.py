"""The latency of moves while others load pages, beside their latency when nobody does."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks.live import load, report, stage
from benchmarks.pages import recording
from benchmarks.pages.visitor import Visitor, apart, read_for
from play import rooms
from play.game.modes import Mode
from play.models.users import User
from puzzles.library import dailies, stock
from tests.sites import Site

RATE, SECONDS, ROUNDS = 200, 4, 5
READERS, PUPILS = 32, 100


async def _compare(
    site: Site, work: str, disturb: Callable[[], Awaitable[float]], outcome: str
) -> None:
    quiet, busy, outcomes = [], [], []
    async with load.connected(site, stage.teams(25)) as clients:
        await load.at_rate(clients, RATE, 1)
        for _ in range(ROUNDS):
            quiet.append(await load.at_rate(clients, RATE, SECONDS))
            disturbance = disturb()
            await asyncio.sleep(0.2)  # for its process to start
            busy.append(await load.at_rate(clients, RATE, SECONDS))
            outcomes.append(await disturbance)
        audit = await load.audit(clients)
    calm, disturbed = load.Latency(quiet), load.Latency(busy)
    middle, tail = disturbed.p50 / calm.p50, disturbed.p99 / calm.p99
    figures = f"{disturbed}, and when quiet {calm}: median {middle:.2f}×, p99 {tail:.2f}×"
    figures += f"; {outcome.format(median(outcomes))}; {audit}"
    report.row(work, figures, "median 2×, p99 3×", audit and middle <= 2 and tail <= 3)


async def readers(database: str) -> None:
    with stage.site(database) as site:
        dailies.draw_today()
        sessions = [ticket.session for ticket in stage.teams(READERS // 8)] + [""] * (READERS // 2)
        await _compare(
            site,
            f"Moves beside {READERS} readers of /daily/, {database}",
            lambda: apart(read_for, SECONDS + 0.5, site.port, "/daily/", sessions),
            "{:.0f} pages a second",
        )


async def a_class_joining(database: str) -> None:
    def new_room() -> str:
        return rooms.create(User.objects.create_guest(), Mode.RACE, stock.DEFAULT).code

    with stage.site(database) as site:
        first = new_room()
        async with recording.browser(site) as browser:
            await browser.page.goto(f"/g/{first}/")
            _, *files = await browser.settled()

        def join() -> Awaitable[float]:
            code = new_room()
            return apart(_join, site, code, [path.replace(first, code) for path in files])

        await _compare(
            site,
            f"Moves beside a class of {PUPILS} joining in {SECONDS} s, {database}",
            join,
            "a pupil is in after {:.2f} s",
        )


async def _join(site: Site, code: str, files: list[str]) -> float:
    """The median time from asking for the page to having the room's state."""

    async def pupil(number: int) -> float:
        await asyncio.sleep(number * SECONDS / PUPILS)
        began, visitor = time.monotonic(), Visitor(site.port)
        await visitor.get(f"/g/{code}/")
        await visitor.load(files)
        ticket = stage.Ticket(code, visitor.cookies["sessionid"])
        async with await load.dial(site, ticket) as socket:
            assert '"type":"state"' in await socket.recv()
            took = time.monotonic() - began
            await everyone.wait()
        visitor.close()
        return took

    everyone = asyncio.Barrier(PUPILS)
    return median(await asyncio.gather(*map(pupil, range(PUPILS))))
