"""What only PostgreSQL can show: several writers at once."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import transaction

from play.game import commands as c
from play.game.modes import Mode
from play.models import RatingChange, Solve
from play.ranking import leaderboards, people, standing_store, tables, updates
from puzzles.library import dailies
from tests import counted
from tests.play.ranking import kit
from tests.play.ranking.kit import KIND, Table, account, listing, solved
from tests.sites import Site


@pytest.fixture
def database(postgres, django_db_blocker, tmp_path):
    """`with database():` gives a thread its own connection."""
    site = Site(tmp_path, {"DATABASE_URL": postgres.url(postgres.new_database(postgres.template))})
    with django_db_blocker.unblock(), site.database():
        yield site.database


def together(database, *jobs):
    start = Barrier(len(jobs))

    def run(job):
        with database():
            start.wait()
            job()

    with ThreadPoolExecutor(len(jobs)) as threads:
        list(threads.map(run, jobs, timeout=120))


def test_writers_who_race_count_everything_once(database, clock, client, monkeypatch):
    monkeypatch.setattr(updates, "SOLVES_PER_BATCH", 4)
    monkeypatch.setattr(updates, "RACES_PER_BATCH", 1)
    *players, leaver, banned = everyone = [account() for _ in range(6)]
    for order in (everyone, everyone[::-1], everyone):
        table = Table(clock, order, Mode.RACE)
        table.leave(order[-1]), table.do(order[0], c.Stop(id=None))
    for number, player in enumerate(everyone):
        solved(player, time=10_000 + number * 100), solved(player, day=dailies.today())
        solved(player, everyone[number - 1])
    voided, banned.is_active = solved(players[0], time=1_000), False

    together(
        database,
        *[updates.catch_up_fully] * 3,
        lambda: updates.decide(voided, Solve.Status.VOID),
        banned.save,
        leaver.delete,
    )

    assert [row[1] for row in listing(leaderboards.times(KIND))] == [
        each.username for each in players
    ]
    # Of six teams, the banned player unlists two. The one with only the leaver gone stays.
    assert tables.read(leaderboards.teams(KIND)).total == 4
    kit.assert_counts_match_the_standings()
    for player in players:
        first, second, third = player.rating_changes.order_by("number")
        assert (second.mu_before, third.mu_before, third.number) == (first.mu, second.mu, 3)
    client.force_login(players[1])
    for page in (people.profile_url(players[1]), "/leaderboards/", leaderboards.teams(KIND).url):
        assert players[1].username in client.get(page).text
    nuls = ("/u/%00/", "/g/%00/1/standing.json", "/g/%00/1/vote/")
    for page in (*nuls, f"/g/X/{10**30}/standing.json"):
        assert client.get(page).status_code == 404


def test_a_race_finishes_while_the_boards_are_locked(database, clock):
    ann, ben = account(), account()
    table = Table(clock, [ann, ben], Mode.RACE)
    with transaction.atomic():
        standing_store.lock()
        together(database, lambda: (table.leave(ben), table.solve(ann)))
    assert counted.rating(ann).value == 1605
    assert RatingChange.objects.count() == 2
