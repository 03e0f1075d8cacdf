"""Where and how puzzles are played, for the `puzzles` app: see `puzzles.models.playing`."""

from collections import defaultdict
from collections.abc import Collection
from statistics import median

from django.db.models import Count, Q, QuerySet
from django.urls import reverse

from play.game.modes import PRIVATE_MODES, TEAM_MODES
from play.models import Attempt, Game, Seat, Solve
from puzzles.curating.statistics import count_subquery
from puzzles.models import Puzzle


def puzzle_path(puzzle_id: int, key: str = "") -> str:
    return reverse("puzzle", args=[puzzle_id, key] if key else [puzzle_id])


def collection_path(collection_id: int) -> str:
    return reverse("collection", args=[collection_id])


def has_games(puzzle_id: int) -> bool:
    return Game.objects.filter(puzzle=puzzle_id).exists()


def has_attempts(daily_id: int) -> bool:
    return Attempt.objects.filter(daily=daily_id).exists()


def was_in_a_shared_room(fingerprint: str) -> bool:
    games = Game.objects.filter(puzzle__fingerprint=fingerprint)
    return games.exclude(room__mode__in=PRIVATE_MODES).exists()


def set_by(user_id: int) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(own_puzzles__setter=user_id)


def being_timed_for(user_id: int) -> QuerySet[Puzzle]:
    counts = Q(game__dealt=True) | Q(game__attempt__isnull=False)
    seats = Seat.objects.filter(counts, member__user=user_id, time=None, first_sight=True)
    seats = seats.filter(game__ended_at=None)
    return Puzzle.objects.filter(pk__in=seats.values("game__puzzle"))


def with_plays(puzzles: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
    """A play is a board: a co-op team has one, and each racer has their own."""
    finished = Q(games__boards__seats__time__isnull=False)
    return puzzles.annotate(
        plays=count_subquery(Count("games__boards")),
        finishes=count_subquery(Count("games__boards", filter=finished, distinct=True)),
    )


def median_times(puzzle_ids: Collection[int]) -> dict[int, float]:
    """In milliseconds, of the fair solves by one player."""
    solves = Solve.objects.fair().filter(puzzle__in=puzzle_ids).exclude(mode__in=TEAM_MODES)
    times = defaultdict(list)
    for pk, time in solves.values_list("puzzle", "time"):
        times[pk].append(time)
    return {pk: median(each) for pk, each in times.items()}
