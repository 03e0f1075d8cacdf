"""The latency of moves while the machine has other work, beside their latency when it has none."""

import asyncio
import contextlib
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from functools import partial

from django_tasks_db.models import DBTaskResult

from benchmarks.live import load, report, stage
from play.game.modes import Mode
from play.models import Event
from puzzles.curating import jobs
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.library import stock
from puzzles.models import Job, Shelf
from tests import samples
from tests.sites import ROOT, Site, wait_for

RATE, SECONDS, ROUNDS = 200, 8, 5
HINT_TAKERS, IMPORTED = 4, 250
# Without a pause, the takers pass a player's bound on messages, and more than double the commands.
HINT_PACES = {"at 20 a second": HINT_TAKERS / 20, "without a pause": 0.0}

Disturbance = Callable[[], AbstractAsyncContextManager[object]]


async def _compare(site: Site, disturbances: dict[str, Disturbance]) -> None:
    """Quiet and busy spells take turns, so that the machine's own moods fall on both."""
    quiet, busy = [], defaultdict(list)
    async with load.connected(site, stage.teams(25)) as clients:
        await load.at_rate(clients, RATE, 2)
        for _ in range(ROUNDS):
            quiet.append(await load.at_rate(clients, RATE, SECONDS))
            for work, disturbance in disturbances.items():
                async with disturbance():
                    busy[work].append(await load.at_rate(clients, RATE, SECONDS))
                await asyncio.sleep(2)
        audit = await load.audit(clients)
    for work, spells in busy.items():
        calm, disturbed = load.Latency(quiet), load.Latency(spells)
        figures = f"{disturbed}, and when quiet {calm}: {disturbed.p99 / calm.p99:.2f}×"
        report.row(work, f"{figures}; {audit}", "2×", audit and disturbed.p99 <= 2 * calm.p99)


async def engine(database: str) -> None:
    *files, unstored = (
        "\n".join(samples.text_of(samples.fresh(5)) for _ in range(IMPORTED)).encode()
        for _ in range(ROUNDS * len(HINT_PACES) + 1)
    )
    with stage.site(database, worker=True) as site:
        for kind in stock.KINDS:  # the stock rests, so that quiet is quiet
            Shelf.objects.filter(pk=kind.shelf.pk).update(repeats=stock.EXHAUSTED_AFTER)
        previews = [jobs.start_import("stored", file, "", None) for file in files]
        wait_for(lambda: not Job.objects.filter(stage__in=Job.WORKING).exists(), 600)
        disturbances: dict[str, Disturbance] = {
            f"Moves beside generation, imports and 9×9 hints {pace}, {database}": partial(
                _engine_work, site, previews, unstored, pause
            )
            for pace, pause in HINT_PACES.items()
        }
        await _compare(site, disturbances)


@contextlib.asynccontextmanager
async def _engine_work(
    site: Site, previews: list[Job], file: bytes, pause: float
) -> AsyncIterator[None]:
    """Hints are taken while one import is stored, one checked, and 9×9 puzzles made."""
    stored = previews.pop()
    tickets = [stage.seat(Mode.SOLO, 1, samples.sample(9, "hard"))[0] for _ in range(HINT_TAKERS)]
    checked = jobs.start_import("checked", file, "", None)
    made = jobs.start_generating(stock.Kind(Variant.SKYSCRAPERS, 9, Level.HARD), 50, None)
    async with load.connected(site, tickets) as takers:
        jobs.accept(stored, publish=False, collection=None)
        wait_for(lambda: Job.objects.get(pk=stored.pk).done, 60, "the import to begin")
        async with asyncio.TaskGroup() as group:
            taking = [group.create_task(_take_hints(taker, pause)) for taker in takers]
            yield
            for task in taking:
                task.cancel()
        assert all(taker.acknowledged for taker in takers)
    for job in (stored, checked, made):
        jobs.stop(job)
    wait_for(lambda: not DBTaskResult.objects.running().exists(), 600)


async def _take_hints(client: load.Client, pause: float) -> None:
    while True:
        for _ in range(30):
            await asyncio.gather(client.move("hint"), asyncio.sleep(pause))
            await client.move("apply_hint")
        await client.move("reset")


async def worst_client() -> None:
    @contextlib.asynccontextmanager
    async def flooding() -> AsyncIterator[None]:
        (ticket,) = stage.seat(Mode.SOLO, 1, samples.sample(9, "hard"))
        command = ["-m", "benchmarks.live.flood", str(site.port), ticket.code, ticket.session]
        flood = await asyncio.create_subprocess_exec(sys.executable, *command, cwd=ROOT)
        try:
            yield
            assert flood.returncode is None
        finally:
            flood.kill()
            await flood.wait()
        assert Event.objects.filter(room__code=ticket.code).count() > 100

    with stage.site("sqlite", env={}) as site:
        await _compare(site, {"Moves beside one client that floods and reconnects": flooding})
