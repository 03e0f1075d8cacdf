"""A hundred racers finish within three seconds. What does the server add to their times?"""

import asyncio
import json
import random
import time
from statistics import median

from benchmarks.live import load, report, stage
from benchmarks.pages.visitor import Visitor
from play.game.modes import Mode
from play.models import Game, Solve
from play.models.users import User
from tests import samples
from tests.sites import Site, wait_for

RACERS, SECONDS, ROUNDS = 100, 3, 2


async def of_a_race(database: str) -> None:
    with stage.site(database) as site:
        added: dict[bool, list[float]] = {False: [], True: []}
        for _ in range(ROUNDS):
            for with_pages, times in added.items():
                times += await _race(site, with_pages)
    bare, full = (load.percentile(times, 0.99) for times in added.values())
    figures = f"p99 {full:.0f} ms (median {median(added[True]):.0f}), and without the pages "
    figures += f"{bare:.0f} ms (median {median(added[False]):.0f})"
    work = f"Time added to {RACERS} results in {SECONDS} s, {database}"
    report.row(work, figures, "20 ms more", full <= bare + 20)


async def _race(site: Site, with_pages: bool) -> list[float]:
    """For each racer, their stored time less the true one, in milliseconds."""
    made, rng = samples.fresh(), random.Random(1)
    # Only a dealt puzzle ranks, and only accounts are listed and rated.
    tickets = stage.seat(Mode.RACE, RACERS, made, dealt=True)
    for user in User.objects.filter(is_guest=True):
        user.is_guest = False
        user.save()
    *earlier, last = samples.blanks(made)

    async def race(client: load.Client) -> tuple[int, float]:
        for cell, height in earlier:
            await asyncio.sleep(rng.uniform(0.2, 0.5))
            await client.move(cell=cell, height=height)
        await all_but_one_cell.wait()
        await asyncio.sleep(rng.uniform(0, SECONDS))
        sent = time.time()
        await client.move(cell=last[0], height=last[1])
        if with_pages:  # A page asks at its own finish, and again at the race's end.
            visitor = Visitor(site.port, client.ticket.session)
            assert await standing(visitor, client.ticket.code)
            await all_done.wait()
            await standing(visitor, client.ticket.code)
            visitor.close()
        return client.seat, sent

    all_but_one_cell, all_done = asyncio.Barrier(RACERS), asyncio.Barrier(RACERS)
    async with load.connected(site, tickets) as clients:
        sent = dict(await asyncio.gather(*map(race, clients)))
    game = Game.objects.get(room__code=tickets[0].code)
    stored = Solve.objects.filter(game=game).values_list("seat__member__seat", "time")
    assert len(stored) == RACERS
    wait_for(lambda: game.rating_changes.exclude(number=None).count() == RACERS)
    return [took - (sent[seat] - game.starts_at.timestamp()) * 1000 for seat, took in stored]


async def standing(visitor: Visitor, code: str) -> list[object]:
    """The notes on a finished game, asked for as ranking/standing.js does."""
    pause = 0.4
    while True:
        await asyncio.sleep(pause)
        answer = json.loads((await visitor.get(f"/g/{code}/1/standing.json")).text)
        if not answer["counting"]:
            return list(answer["notes"])
        pause *= 1.5
