"""Leaderboard, rank and profile pages take at most twice as long with ten times the solves.

    python -m benchmarks.leaderboards [--solves 100000] [--only sqlite|postgresql]

It fills one throwaway database with that many solves, and another with ten times the solves and
players. Each page is rendered by the whole of Django, turn and turn about on the two. A time is the
mean processor time, PostgreSQL's included, which other work on the machine disturbs least. The last
column compares the quickest tries by the wall clock. Exits with 1 if a target is missed.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import django
import psutil

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connections  # noqa: E402
from django.test import Client  # noqa: E402

from benchmarks import many_solves  # noqa: E402
from play.models import Solve, Standing  # noqa: E402
from play.models.users import User  # noqa: E402
from play.ranking import leaderboards, people, tables, updates  # noqa: E402
from puzzles.library import dailies, stock  # noqa: E402
from tests.services import Postgres  # noqa: E402
from tests.sites import Site  # noqa: E402

MOST_GROWTH = 2.0
TRIES = 40

Work = Callable[[], object]
Cases = Callable[[int], Iterator[tuple[str, Work]]]  # fills a database, and names its work


def page(url: str, viewer: User | None = None) -> Work:
    client = Client(SERVER_NAME="localhost")
    if viewer:
        client.force_login(viewer)

    def get() -> None:
        assert client.get(url).status_code == 200, url

    return get


def deep_in(board: leaderboards.Leaderboard) -> tuple[User, Standing]:
    """Whoever is nine tenths of the way down. Plain counting checks their rank."""
    listed = Standing.objects.filter(board=board.key, listed=True).order_by("order", "pk")
    standing = listed[listed.count() * 9 // 10]
    better = listed.filter(order__lt=standing.score << Standing.TIE_BITS).count()
    assert tables.rank_of(board, standing) == (better + 1, listed.count())
    return User.objects.get(pk=standing.players[0]), standing


def check_the_fill(player: User) -> None:
    """The standings written in bulk are those that the site itself would have written."""
    standings = Standing.objects.filter(holder=str(player.pk)).values_list()
    filled, last = set(standings.all()), Standing.objects.latest("pk")
    updates.rebuild_player(player)
    assert set(standings.all()) == filled, set(standings.all()) ^ filled
    assert Standing.objects.latest("pk") == last


def cases(solves: int) -> Iterator[tuple[str, Work]]:
    many_solves.fill(solves)
    assert Solve.objects.count() == solves
    today, kind = dailies.today(), stock.DEFAULT
    daily = leaderboards.daily(today, "easy")
    yield "Top of the all-time board, signed out", page(leaderboards.times(kind).url)
    yield "Today’s dailies, with my rank", page("/leaderboards/", deep_in(daily)[0])
    for name, board in {
        "a daily": daily,
        "a week": leaderboards.times(kind, leaderboards.week_of(today)),
        "all time": leaderboards.times(kind),
        "streaks": leaderboards.current_streaks(today),
        "teams": leaderboards.teams(kind),
        "rating": leaderboards.RATING,
    }.items():
        player, standing = deep_in(board)
        check_the_fill(player)
        yield f"My rank deep in {name}", page(board.url, player)
    yield "A page deep in a board", page(f"{board.url}?after={standing.order}-{standing.pk}")
    yield "A profile", page(people.profile_url(player))
    yield "My own profile", page(people.profile_url(player), player)
    devoted = User.objects.get(pk=many_solves.DEVOTED)
    check_the_fill(devoted)
    yield "My own, with ten times the history", page(people.profile_url(devoted), devoted)

    new = iter(Solve.objects.filter(game__daily=True).values_list("pk", "user")[: TRIES + 1])

    def admit() -> None:
        solve, user = next(new)
        Solve.objects.filter(pk=solve).update(status=Solve.Status.NEW, time=1_000 + user)
        updates.catch_up()

    yield "Bringing a new solve to its boards", admit


def compare(engine: str, unit: str, sites: dict[int, Site], fill: Cases) -> bool:
    with ExitStack() as stack:
        prepared = []
        for size, site in sites.items():
            site.run("migrate", check=True)
            stack.enter_context(site.database())
            prepared.append((connections["default"], dict(fill(size))))
        sizes = " | ".join(f"{size:,} {unit}" for size in sites)
        print(f"\n| {engine} | {sizes} | Ratio | By the clock |\n|---|--:|--:|--:|--:|")
        met = True
        for name in prepared[0][1]:
            used, least = [0.0] * 2, [float("inf")] * 2
            for _ in range(TRIES):
                for index, (connection, work) in enumerate(prepared):
                    connections["default"] = connection
                    before, start = processor_time(), time.perf_counter()
                    work[name]()
                    least[index] = min(least[index], time.perf_counter() - start)
                    used[index] += processor_time() - before
            small, large = (seconds * 1000 / TRIES for seconds in used)
            ratios = f"{large / small:.2f} | {least[1] / least[0]:.2f}"
            print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {ratios} |", flush=True)
            met &= large <= MOST_GROWTH * small
        return met


def processor_time() -> float:
    """This process's, with that of the PostgreSQL process that serves it."""
    connection = connections["default"]
    if connection.vendor == "sqlite":
        return time.process_time()
    server = psutil.Process(connection.connection.info.backend_pid).cpu_times()
    return time.process_time() + server.user + server.system


def on_each_database(unit: str, sizes: tuple[int, int], fill: Cases, only: str | None) -> bool:
    met = True
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        if only != "postgresql":
            met &= compare("SQLite", unit, {n: Site(Path(folder, str(n))) for n in sizes}, fill)
        if only != "sqlite":
            server = Postgres().start()
            stack.callback(server.remove)
            urls = {n: server.url(server.new_database()) for n in sizes}
            sites = {n: Site(folder, {"DATABASE_URL": urls[n]}) for n in sizes}
            met &= compare("PostgreSQL", unit, sites, fill)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--solves", type=int, default=100_000, help="a multiple of 2,000")
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    options = parser.parse_args()
    if options.solves <= 0 or options.solves % 2_000:
        parser.error("--solves must be a multiple of 2,000")
    sizes = (options.solves, options.solves * 10)
    return 0 if on_each_database("solves", sizes, cases, options.only) else 1


if __name__ == "__main__":
    sys.exit(main())
