"""What an attempt earns, and a player's totals in a set."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto

from django.urls import reverse

from play.models import Attempt, Entry, Game, PuzzleSet, SetPuzzle, Solve
from puzzles.models.labels import clock_text

MINUTE = 60_000
TENTH = 100


class Outcome(StrEnum):
    """The CSV file gives these words."""

    SOLVED = auto()
    LATE = auto()  # homework with no clock, finished after its window
    VOID = auto()  # by a moderator, or because the player turned out to have seen the puzzle
    UNFINISHED = auto()
    TIME_UP = auto()


@dataclass(frozen=True, slots=True)
class Result:
    """One attempt at one of a set's puzzles."""

    outcome: Outcome
    room_code: str
    starts_at: datetime
    time: int | None
    hints: int | None
    finished_at: datetime | None

    @property
    def is_solved(self) -> bool:
        return self.outcome is Outcome.SOLVED

    @property
    def time_text(self) -> str:
        return clock_text(self.time or 0)

    @property
    def game_url(self) -> str:
        return reverse("room", args=[self.room_code])

    @property
    def replay_url(self) -> str:
        return reverse("review", args=[self.room_code, 1])


def results_of(
    of: PuzzleSet, places: Sequence[SetPuzzle], users: Collection[int] | None = None
) -> dict[tuple[int, str], Result]:
    """By user and the place's key, in one query."""
    attempts = Attempt.objects.filter(context__in=[place.key for place in places])
    if users is not None:
        attempts = attempts.filter(user__in=users)
    of_game = ("room__code", "starts_at", "ended_at")
    of_solve = ("time", "hints", "finished_at", "status", "first_sight")
    rows = attempts.values_list(
        "user",
        "context",
        *(f"game__{column}" for column in of_game),
        *(f"game__solves__{column}" for column in of_solve),
    )
    results = {}
    for user, key, code, starts_at, ended_at, time, hints, finished_at, status, first in rows:
        if time is None:
            outcome = Outcome.TIME_UP if ended_at else Outcome.UNFINISHED
        elif status == Solve.Status.VOID or (of.is_contest and not first):
            outcome = Outcome.VOID
        elif not of.minutes and finished_at > of.closes_at:
            outcome = Outcome.LATE
        else:
            outcome = Outcome.SOLVED
        results[user, key] = Result(outcome, code, starts_at, time, hints, finished_at)
    return results


def bonus_for(of: PuzzleSet, time: int) -> int:
    """For each full minute left on the clock."""
    return of.bonus * max(((of.minutes or 0) * MINUTE - time) // MINUTE, 0)


def add_up(of: PuzzleSet, user_id: int) -> None:
    places = list(of.puzzles.all())
    results = {key: each for (_, key), each in results_of(of, places, [user_id]).items()}
    solved = {key: each for key, each in results.items() if each.is_solved}
    times = [each.time or 0 for each in solved.values()]
    if of.is_round and solved:
        began = min(each.starts_at for each in results.values())
        ended = max(
            each.starts_at + timedelta(milliseconds=each.time or 0) for each in solved.values()
        )
        time = (ended - began) // timedelta(milliseconds=1)
        bonus = bonus_for(of, time) if len(solved) == len(places) else 0
    else:
        time, bonus = sum(times), sum(bonus_for(of, each) for each in times)
    points = sum(place.points for place in places if place.key in solved)
    Entry.objects.filter(set=of, user=user_id).update(
        solved=len(solved), points=points + bonus, bonus=bonus, time=time // TENTH * TENTH
    )


def game_changed(game: Game, **_: object) -> None:
    """A signal receiver, for when a game ends or its solve is judged again. It writes one row."""
    if (pk := SetPuzzle.pk_in(game.context)) is None:
        return
    user_id = Attempt.objects.filter(game=game).values_list("user", flat=True).first()
    if user_id and (of := PuzzleSet.objects.filter(puzzles=pk).first()):
        add_up(of, user_id)
