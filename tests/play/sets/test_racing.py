"""Workers and players who all act at the same moment, on both databases."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.utils import timezone

from play import attempts
from play.models import Attempt, Group, PuzzleSet, SetPuzzle
from play.models.users import User
from play.sets import closing, filling, picking, weekly, windows
from play.sets.context import SetContext
from play.sets.homework import practice_homework
from puzzles.engine import Technique
from puzzles.models import Embargo, Puzzle
from tests import samples
from tests.play.dailies.test_racing import database  # noqa: F401
from tests.play.sets.club import KIND

RIVALS = 4


def together(site, work):
    ready = threading.Barrier(RIVALS)

    def run(_):
        with site.database():
            ready.wait(60)
            return work()

    with ThreadPoolExecutor(RIVALS) as pool:
        return list(pool.map(run, range(RIVALS)))


def contest(opened_ago, **fields):
    made = PuzzleSet(
        title="Friday", kind="contest", clock="round", minutes=10, zone="UTC", **fields
    )
    opens = windows.wall_clock(timezone.now(), "UTC") - opened_ago
    windows.set_window(made, opens, opens + timedelta(hours=1))
    made.save()
    place = made.puzzles.create(puzzle=samples.stored(samples.fresh(), "unlisted"), **KIND)
    picking.hold(place)
    return made, place


def test_rival_workers_close_repeat_and_fill_once(database, monkeypatch):  # noqa: F811
    _, place = contest(timedelta(hours=2), published=True, weekly=True)
    for _ in range(RIVALS):
        samples.stored(samples.fresh())
    lifted, lift = [], closing.embargo.lift
    monkeypatch.setattr(closing.embargo, "lift", lambda key: (lifted.append(key), lift(key)))
    for work in closing.close_due, weekly.repeat_weekly, filling.fill_waiting:
        together(database, work)
    assert lifted == [place.key]
    assert [each.stage for each in PuzzleSet.objects.order_by("pk")] == ["closed", "coming"]
    assert Embargo.objects.get().fingerprint == SetPuzzle.objects.last().puzzle.fingerprint
    assert Puzzle.objects.filter(status="stock").count() == RIVALS - 1


def test_a_player_who_presses_start_in_many_tabs_enters_once(database):  # noqa: F811
    made, place = contest(timedelta(0), published=True)
    ada = User.objects.create_user("Ada")
    rooms = together(database, lambda: attempts.start(ada, SetContext.load(place.pk)))
    assert len(set(rooms)) == Attempt.objects.count() == made.entries.count() == 1
    assert PuzzleSet.objects.games().get().room == rooms[0]


def test_many_taps_set_one_practice(database):  # noqa: F811
    group, owner = Group.objects.create(name="7b"), User.objects.create_user("Olga")
    group.memberships.create(user=owner, is_owner=True)
    made = together(database, lambda: practice_homework(group, owner, Technique.TOO_CLOSE))
    assert set(made) == {PuzzleSet.objects.get()}
