"""Midnight: 500 new visitors come for the daily within 40 seconds, and solve it."""

import asyncio
import random
import time
from statistics import median

import psutil

from benchmarks.live import load, report, stage
from benchmarks.pages import finishes, recording
from benchmarks.pages.visitor import Visitor
from play.models import Solve
from puzzles.library import dailies
from puzzles.models import Daily
from tests.sites import Site

VISITORS, SECONDS, PATIENCE = 500, 40, 240
MOST_THREADS = 40


async def at_the_daily(database: str) -> None:
    with stage.site(database, env={}) as site:  # the default limits
        dailies.draw_today()
        daily = Daily.objects.get(slot=dailies.lineup()[0].name)
        rush = _Rush(site, daily)
        await rush.record()
        threads = 0
        async with load.connected(site, stage.teams(5)) as others:
            moves = asyncio.create_task(load.at_rate(others, 20, SECONDS))
            visits = [asyncio.create_task(rush.visit(number)) for number in range(VISITORS)]
            began = time.monotonic()
            while not all(v.done() for v in visits) and time.monotonic() < began + PATIENCE:
                threads = max(threads, _threads(site))
                await asyncio.sleep(0.5)
            took, latency = time.monotonic() - began, load.Latency([await moves])
        failures = [v.exception() if v.done() else "unfinished" for v in visits]
        finished = failures.count(None)
        assert Solve.objects.count() >= finished
    clock = load.percentile(rush.clocks, 0.99)
    figures = (
        f"{finished} finished in {took:.0f} s, after {rush.refusals} refusals; the board came in "
        f"{median(rush.waits):.1f} s (worst {max(rush.waits):.1f}), with its clock at "
        f"{clock:.3f} s at p99; {threads} threads; other rooms' moves {latency}"
    )
    if failure := next(filter(None, failures), None):
        figures += f"; the first failure was {failure!r}"
    met = finished == VISITORS and clock < 0.3 and threads <= MOST_THREADS
    target = f"All finish, 0.3 s, {MOST_THREADS} threads"
    report.row(f"{VISITORS} visitors in {SECONDS} s, {database}", figures, target, met)


def _threads(site: Site) -> int:
    server = psutil.Process(site.process.pid)
    return sum(process.num_threads() for process in (server, *server.children()))


class _Rush:
    def __init__(self, site: Site, daily: Daily) -> None:
        self._site = site
        givens = daily.puzzle.value.givens
        solution = enumerate(daily.puzzle.solution_grid)
        self._blanks = [(cell, height) for cell, height in solution if not givens[cell]]
        self.clocks: list[float] = []  # what each ranked clock read when its clues arrived
        self.waits: list[float] = []  # from pressing Start to the clues
        self.refusals = 0

    async def record(self) -> None:
        async with recording.browser(self._site) as browser:
            await browser.page.goto("/daily/")
            _, *self._day_files = await browser.settled()
            await browser.page.get_by_role("button", name="Start").first.click()
            await browser.page.wait_for_selector("#game[data-view=play]")
            self._start, _, *self._game_files = await browser.settled()

    async def visit(self, number: int) -> None:
        rng, visitor = random.Random(number), Visitor(self._site.port)
        await asyncio.sleep(rng.uniform(0, SECONDS))
        page = await visitor.get("/daily/")
        await visitor.load(self._day_files)
        pressed = time.time()
        room = await visitor.press(page, self._start, today="1")
        await visitor.get(room)
        await visitor.load(self._game_files)
        ticket = stage.Ticket(room.split("/")[-2], visitor.cookies["sessionid"])
        client = await load.Client(self._site, ticket).open()
        self.clocks.append(time.time() - client.starts_at)
        self.waits.append(time.time() - pressed)
        for cell, height in self._blanks:
            await asyncio.sleep(rng.uniform(0.2, 0.8))
            await client.move(cell=cell, height=height)
        assert await finishes.standing(visitor, ticket.code)
        await client.close()
        await visitor.get("/daily/")
        visitor.close()
        self.refusals += visitor.refusals
