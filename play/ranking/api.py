"""What the rest of the site reads from the leaderboards. Each function here catches up first."""

from dataclasses import dataclass

from play.models import Solve, Standing
from play.models.users import User
from play.ranking import history, leaderboards, ratings, tables
from play.ranking.history import Best, Streak
from play.ranking.updates import catch_up
from puzzles.models import Daily


@dataclass(frozen=True, slots=True)
class DailyStanding:
    solve: Solve  # its `status` says whether it is held or void
    leaderboard: leaderboards.Leaderboard  # the assisted one, if they took hints
    rank: int | None  # None while it is held or void
    total: int  # This count includes the player.
    listed: bool  # False for a guest, whose rank is where they would stand


@dataclass(frozen=True, slots=True)
class Summary:
    solves: int
    streak: Streak
    rating: ratings.Rating | None
    bests: list[Best]


def streak(player: User) -> Streak:
    catch_up()
    return history.streak(player)


def daily_standing(player: User, daily: Daily) -> DailyStanding | None:
    """How their first attempt ranks, once they have finished it."""
    catch_up()
    attempt = daily.attempts.filter(user=player).values("game")
    solve = Solve.objects.filter(game__in=attempt).first()
    if solve is None:
        return None
    leaderboard = leaderboards.daily(daily.day, daily.slot, assisted=bool(solve.hints))
    standing = Standing.objects.filter(holder=str(player.pk), board=leaderboard.key).first()
    if standing is None:
        return DailyStanding(solve, leaderboard, None, 0, listed=False)
    return DailyStanding(
        solve, leaderboard, *tables.rank_of(leaderboard, standing), standing.listed
    )


def leaderboard(
    leaderboard: leaderboards.Leaderboard, after: str = "", limit: int = tables.PAGE
) -> tables.Table:
    """A page as a stranger sees it. `after` is an earlier page's `next`, or `BadCursorError`."""
    catch_up()
    return tables.read(leaderboard, None, after, limit)


def summary(player: User) -> Summary:
    catch_up()
    rating = next(iter(history.rating_history(player, 1)), None)
    solves = history.solves_of(player, None).count()
    return Summary(solves, history.streak(player), rating, history.bests(player))


def public_solves(
    player: User, before: int | None = None, limit: int = history.PAGE
) -> history.Page:
    """A page as a stranger sees it. `before` is an earlier page's `next`."""
    catch_up()
    return history.page(player, None, before, limit)
