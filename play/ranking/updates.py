"""Carrying results to the leaderboards, and correcting them.

A finish only writes a new solve, and a race's end only names its racers, so that no move waits for
the leaderboards. A thread of each server catches up (see `counting`), and so does the worker, but
no reader. Each batch changes the leaderboards and marks its results as done in one transaction,
so a result counts once. There is only one lock, so writers cannot deadlock.

Saving or deleting a user corrects the leaderboards by itself. To move solves or daily attempts
between users, call `standing_store.lock` first in the transaction, and `rebuild_player` for each
of them last.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import chain
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal

from play.game.modes import SPRINT_MODES, TEAM_MODES
from play.models import Solve, Standing, Teammate
from play.models.users import User
from play.ranking import eligibility, leaderboards, ratings, standing_store
from play.rooms import log, script_detection

SOLVES_PER_BATCH, RACES_PER_BATCH = 100, 20

# Sent with the `game` whose solve a moderator has released or voided, or a merge has unranked.
solve_rejudged = Signal()


def catch_up_fully() -> None:
    while catch_up():
        pass


def catch_up() -> bool:
    """Take in one batch of solves and one of races, and say whether more may be waiting."""
    new = Solve.objects.filter(status=Solve.Status.NEW).order_by("pk")
    if ids := list(new.values_list("pk", flat=True)[:SOLVES_PER_BATCH]):
        solves = Solve.objects.filter(pk__in=ids).select_related(
            "game", "seat__board", "seat__member"
        )
        _count_or_hold({solve.pk: _suspicion(solve) for solve in solves})
    races = _rate_races() if ratings.ready_races().exists() else 0
    return len(ids) == SOLVES_PER_BATCH or races == RACES_PER_BATCH


def _suspicion(solve: Solve) -> str:
    if not script_detection.is_checked(solve):
        return ""
    return script_detection.suspicion(solve, log.of_solve(solve))


@transaction.atomic
def _count_or_hold(suspicions: dict[int, str]) -> None:
    standing_store.lock()
    verdicts = defaultdict(list)
    for pk, status in Solve.objects.filter(pk__in=suspicions).values_list("pk", "status"):
        if status == Solve.Status.NEW:  # another process may have come first
            verdicts[suspicions[pk]].append(pk)
    for suspicion, ids in verdicts.items():
        status = Solve.Status.HELD if suspicion else Solve.Status.COUNTED
        Solve.objects.filter(pk__in=ids).update(status=status, suspicion=suspicion)
    counted = Solve.objects.filter(pk__in=verdicts[""])
    standing_store.improve(eligibility.of_solves(counted))
    # These may have been counted already, before an outage interrupted their race.
    for player in User.objects.filter(solves__in=counted.filter(interrupted=True)):
        rebuild_player(player)
    # A hold takes back what the earlier solves of its sprint had earned.
    held = Solve.objects.filter(pk__in=suspicions, status=Solve.Status.HELD, mode__in=SPRINT_MODES)
    for player in User.objects.filter(pk__in=held.values("user")):
        rebuild_player(player)
    if players := set(counted.filter(game__daily=True).values_list("user", flat=True)):
        streaks = Q(board=leaderboards.LONGEST_STREAKS.key) | Q(board__startswith="streaks:")
        old = Standing.objects.filter(streaks, holder__in=map(str, players))
        standing_store.replace(old, eligibility.of_streaks(players))


@transaction.atomic
def _rate_races() -> int:
    standing_store.lock()
    games = list(ratings.ready_races()[:RACES_PER_BATCH])
    _update_rating_standings({player for game in games for player in ratings.rate(game)})
    return len(games)


def _update_rating_standings(players: Collection[int]) -> None:
    old = Standing.objects.filter(board=leaderboards.RATING.key, holder__in=map(str, players))
    standing_store.replace(old, eligibility.of_ratings(players))


@transaction.atomic
def rebuild_player(player: User) -> None:
    """Work out afresh where a player and their teams stand, after their solves changed hands."""
    standing_store.lock()
    earned = chain(
        eligibility.of_solves(Solve.objects.filter(user=player)),
        eligibility.of_streaks([player.pk]),
        eligibility.of_ratings([player.pk]),
    )
    holders = [str(player.pk), *standing_store.teams_of(player.pk)]
    standing_store.replace(Standing.objects.filter(holder__in=holders), earned)


@transaction.atomic
def decide(solve: Solve, status: Solve.Status) -> bool:
    """Apply a moderator's release or void. Gives False if the solve had that status already."""
    standing_store.lock()
    if not Solve.objects.filter(pk=solve.pk).exclude(status=status).update(status=status):
        return False
    solve.refresh_from_db()
    _update_rating_standings(ratings.correct(solve.game_id))
    # A team's record is rebuilt through any one of its players who still has an account.
    if player := solve.user or User.objects.filter(solves__game=solve.game_id).first():
        rebuild_player(player)
    solve_rejudged.send(Solve, game=solve.game)
    return True


# A user can be banned or deleted from many places, the admin and the shell among them, and the
# counts behind every rank would be wrong for good if one of those forgot the leaderboards. That is
# why these two functions are connected to signals.


def user_saved(
    instance: User, created: bool, raw: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    may_differ = update_fields is None or {"is_active", "is_guest", "is_pupil"} & {*update_fields}
    if may_differ and not created and not raw:
        rebuild_player(instance)


def user_to_be_deleted(instance: User, **_: Any) -> None:
    """Take the player off the leaderboards. Their teams' records stay, with them anonymous."""
    standing_store.lock()
    teams = list(standing_store.teams_of(instance.pk))
    standing_store.replace(Standing.objects.filter(holder__in=[str(instance.pk), *teams]), [])
    Teammate.objects.filter(team__in=teams).delete()
    shared = Solve.objects.filter(user=instance, mode__in=TEAM_MODES)
    if instance.is_guest or instance.is_pupil or not instance.is_active:
        # Their teams were not listed, and must not become so once nobody can tell who they were.
        shared.update(status=Solve.Status.VOID)
    elif ids := list(shared.values_list("pk", flat=True)):
        shared.update(user=None)
        standing_store.improve(eligibility.of_solves(Solve.objects.filter(pk__in=ids)))
