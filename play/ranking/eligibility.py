"""Which leaderboards a result earns a place on. The rules of eligibility are all here."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import Count, F, Max, Min, QuerySet
from django.db.models.functions import Coalesce, TruncDate

from play.game.modes import SPRINT_MODES, TEAM_MODES
from play.models import Game, Solve, Standing
from play.ranking import leaderboards, ratings
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.library.stock import Kind

DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class EligibleResult:
    leaderboard: leaderboards.Leaderboard
    players: tuple[int, ...]
    value: int
    since: datetime
    solve_id: int | None = None
    provisional: bool = False


def kind_of(solve: Solve) -> Kind:
    return Kind(Variant(solve.variant), solve.size, Level(solve.level))


def is_clean(solve: Solve) -> bool:
    """A fair and counted solve of a graded puzzle that the server picked."""
    counted = solve.status == Solve.Status.COUNTED
    return solve.is_fair and counted and solve.dealt and bool(solve.level)


def of_solves(solves: QuerySet[Solve]) -> Iterator[EligibleResult]:
    counted = solves.filter(status=Solve.Status.COUNTED)
    yield from _of_single_players(counted.exclude(mode__in=TEAM_MODES).exclude(user=None))
    yield from _of_teams(counted.filter(mode__in=TEAM_MODES, dealt=True, hints=0))
    yield from _of_sprints(counted.filter(mode__in=SPRINT_MODES).exclude(user=None))


def _of_single_players(solves: QuerySet[Solve]) -> Iterator[EligibleResult]:
    for solve in solves.annotate(
        began=F("game__starts_at"),
        is_daily=F("game__daily"),
        day=F("game__attempt__daily__day"),
        slot=F("game__attempt__daily__slot"),
    ):
        earned = []
        if solve.day:
            earned.append(leaderboards.daily(solve.day, solve.slot, assisted=bool(solve.hints)))
        if is_clean(solve):
            kind = kind_of(solve)
            earned.append(leaderboards.personal_best(kind))
            # Dailies are left out, because anyone can look at one first as a fresh guest.
            if not solve.is_daily:
                earned += [
                    leaderboards.times(kind),
                    leaderboards.times(kind, leaderboards.week_of(solve.began)),
                ]
        for leaderboard in earned:
            yield EligibleResult(
                leaderboard, (solve.user_id or 0,), solve.time, solve.finished_at, solve.pk
            )


def _of_teams(solves: QuerySet[Solve]) -> Iterator[EligibleResult]:
    """A team is everyone who sat at the board, and each of them must have a clean solve.

    Its record outlives a deleted account, for as long as one of its players is left.
    """
    games = Game.objects.filter(pk__in=solves.values("game")).annotate(seated=Count("seats"))
    for game in games.prefetch_related("solves"):
        clean = [solve for solve in game.solves.all() if is_clean(solve)]
        team = tuple(sorted(solve.user_id or Standing.DELETED_PLAYER for solve in clean))
        remembered = any(solve.user_id for solve in clean)
        if remembered and len(team) == game.seated and 2 <= len(team) <= clean[0].rules.places:
            solve = min(clean, key=lambda solve: solve.pk)
            for week in (None, leaderboards.week_of(game.starts_at)):
                leaderboard = leaderboards.teams(kind_of(solve), week)
                yield EligibleResult(leaderboard, team, solve.time, solve.finished_at, solve.pk)


def _of_sprints(solves: QuerySet[Solve]) -> Iterator[EligibleResult]:
    """The sprints that these solves are in, as far as they have got.

    One held or void solve keeps its whole sprint off the leaderboards, since the time that it saved
    went to the other puzzles. A repeat from a spent shelf counts, and so does an outage's puzzle.
    """
    whole = Solve.objects.filter(game__room__in=solves.values("game__room"))
    doubted = whole.filter(status__in=[Solve.Status.HELD, Solve.Status.VOID])
    for player, _, began, count, at, last in (
        whole.filter(status=Solve.Status.COUNTED)
        .exclude(game__room__in=doubted.values("game__room"))
        .values_list("user", "game__room")
        .annotate(Min("game__starts_at"), Count("pk"), Max("finished_at"), Max("pk"))
    ):
        for day in (None, leaderboards.day_of(began)):
            yield EligibleResult(leaderboards.sprint(day), (player,), count, at, last)


def of_streaks(players: Collection[int]) -> Iterator[EligibleResult]:
    """A streak is days in a row with a first attempt solved, of any daily, with hints or not."""
    solved: dict[int, dict[date, datetime]] = defaultdict(dict)
    # A merge can take the attempt from a game that began as a first one. Its day still counts.
    its_day = Coalesce("game__attempt__daily__day", TruncDate("game__starts_at"))
    for player, day, at in (
        Solve.objects.filter(user__in=players, status=Solve.Status.COUNTED)
        .filter(game__daily=True, dealt=True)
        .values_list("user", its_day)
        .annotate(Min("finished_at"))
    ):
        solved[player][day] = at
    for player, days in solved.items():
        length: dict[date, int] = {}
        for day in sorted(days):
            length[day] = length.get(day - DAY, 0) + 1
        best, last = max(length, key=length.__getitem__), max(length)
        yield EligibleResult(leaderboards.LONGEST_STREAKS, (player,), length[best], days[best])
        # A streak stays alive through the next day too. After that it is on no current leaderboard,
        # so no job has to expire it.
        for day in (last, last + DAY):
            yield EligibleResult(
                leaderboards.current_streaks(day), (player,), length[last], days[last]
            )


def of_ratings(players: Collection[int]) -> Iterator[EligibleResult]:
    for player, race in ratings.latest(players).items():
        rating = ratings.Rating.after(race)
        yield EligibleResult(
            leaderboards.RATING, (player,), rating.value, race.at, None, rating.provisional
        )
