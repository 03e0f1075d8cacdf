"""Where a player stands on one daily."""

from dataclasses import dataclass

from django.db.models import QuerySet

from play.models import Solve
from play.models.users import User
from play.ranking import leaderboards, tables
from puzzles.models import Daily
from puzzles.models.prepared import prepared


@dataclass(frozen=True, slots=True)
class DailyStanding:
    solve: Solve  # its `status` says whether it is held or void
    leaderboard: leaderboards.Leaderboard  # the assisted one, if they took hints
    rank: int | None  # None until it is counted, and while it is held or void
    total: int  # This count includes the player.
    listed: bool  # False for a guest, whose rank is where they would stand


def daily_standing(player: User, daily: Daily) -> DailyStanding | None:
    """How their first attempt ranks, once they have finished it."""
    solve = next(iter(_first_attempts_solve(player.pk, daily.pk)), None)
    if solve is None:
        return None
    leaderboard = leaderboards.daily(daily.day, daily.slot, assisted=bool(solve.hints))
    standing = tables.standing_of(leaderboard, player.pk)
    if standing is None:
        return DailyStanding(solve, leaderboard, None, 0, listed=False)
    return DailyStanding(
        solve, leaderboard, *tables.rank_of(leaderboard, standing), standing.listed
    )


@prepared
def _first_attempts_solve(user_id: int, daily_id: int) -> QuerySet[Solve]:
    solves = Solve.objects.filter(game__attempt__user=user_id, game__attempt__daily=daily_id)
    return solves.select_related("game__room", "game__puzzle", "seat__board")
