"""A contest's results page for 1,000 entrants takes at most twice as long as one for 100.

    python -m benchmarks.sets [--entrants 100] [--only sqlite|postgresql]

It fills one throwaway database with a closed contest of five puzzles, and another with ten times
the entrants. Pages are timed as in `benchmarks.leaderboards`. Exits with 1 if the target is missed.
"""

import argparse
import sys
from collections.abc import Iterator
from datetime import timedelta
from random import Random

from benchmarks.leaderboards import Work, on_each_database, page  # this sets Django up

# isort: split
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from play.models import Attempt, Board, Game, Group, Member, PuzzleSet, Room, Seat, SetPuzzle, Solve
from play.models.users import User
from play.sets import closing, scoring, windows
from play.sets.views.results import ROWS_PER_PAGE
from tests import samples

PUZZLES = 5
KIND = {"variant": "skyscrapers", "size": 4, "level": "easy"}


@transaction.atomic
def fill(entrants: int) -> PuzzleSet:
    group = Group.objects.create(name="Club")
    group.memberships.create(user=User.objects.create_user("owner"), is_owner=True)
    contest = PuzzleSet(group=group, title="Final", kind="contest", clock="puzzle", zone="UTC")
    contest.minutes, contest.bonus, contest.published = 10, 1, True
    opens = windows.wall_clock(timezone.now(), "UTC") - timedelta(days=1)
    windows.set_window(contest, opens, opens + timedelta(hours=2))
    contest.save()
    users = [User.objects.create_user(f"player{number}") for number in range(entrants)]
    for user in users:
        group.memberships.create(user=user, real_name=f"Real {user.username}")
        contest.entries.create(user=user, started_at=contest.opens_at)
    for _ in range(PUZZLES):
        puzzle = samples.stored(samples.fresh(), "unlisted")
        _play(contest.puzzles.create(puzzle=puzzle, **KIND), users)
    for user in users:
        scoring.add_up(contest, user.pk)
    closing.close_due()
    return contest


def _play(place: SetPuzzle, users: list[User]) -> None:
    """Everyone starts the puzzle, and nine in ten solve it."""
    rng, at = Random(place.pk), place.set.opens_at
    rooms = Room.objects.bulk_create(
        Room(code=f"R{place.pk}X{user.pk}", mode="solo", **KIND) for user in users
    )
    facts = {"number": 1, "puzzle": place.puzzle, "dealt": False, "starts_at": at, "ended_at": at}
    games = Game.objects.bulk_create(Game(room=room, context=place.key, **facts) for room in rooms)
    facts = {"puzzle": place.puzzle, "mode": "solo", "hints": 0, "paused": False, "dealt": False}
    facts |= {"first_sight": True, "finished_at": at, "status": "counted", **KIND}
    for user, game in zip(users, games, strict=True):
        member = Member.objects.create(room=game.room, seat=1, user=user)
        board = Board.objects.create(game=game, stream=1)
        seat = Seat.objects.create(game=game, member=member, board=board, first_sight=True)
        Attempt.objects.create(user=user, context=place.key, game=game)
        if rng.random() < 0.9:
            time = rng.randrange(30_000, 600_000)
            Solve.objects.create(seat=seat, game=game, user=user, time=time, **facts)


def cases(entrants: int) -> Iterator[tuple[str, Work]]:
    contest = fill(entrants)
    results, owner = reverse("set-results", args=[contest.code]), User.objects.get(username="owner")
    last = contest.entries.order_by("points", "-time")[0].user
    yield "The results, for the owner, with real names", page(results, owner)
    yield "The results, for whoever came last", page(results, last)
    yield "Their last page", page(f"{results}?page={entrants // ROWS_PER_PAGE}", last)
    yield "The contest’s page, with my place", page(contest.get_absolute_url(), last)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--entrants", type=int, default=100, help="a multiple of 50")
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    options = parser.parse_args()
    if options.entrants <= 0 or options.entrants % ROWS_PER_PAGE:
        parser.error("--entrants must be a multiple of 50")
    sizes = (options.entrants, options.entrants * 10)
    return 0 if on_each_database("entrants", sizes, cases, options.only) else 1


if __name__ == "__main__":
    sys.exit(main())
