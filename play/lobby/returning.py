"""What the front page remembers of a player who has been here before."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from play.dailies import cards
from play.game.modes import CHOOSING_MODES, MANY_BOARD_MODES
from play.models import Group, Room, Seat, Solve
from play.models.users import User
from play.ranking import history
from puzzles.library import access, stock
from puzzles.models import labels
from puzzles.models.prepared import prepared

MAX_UNFINISHED = 6
MAX_GROUPS = 6
MAX_RACE_ROOMS = 3
RACE_ROOM_OFFERED_FOR = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Welcome:
    streak: int
    dailies: int  # how many of today's are open to them
    dailies_left: int
    resume: Seat | None
    kind: stock.Kind | None

    @property
    def kind_name(self) -> str:
        return labels.describe(*self.kind) if self.kind else ""


def context(user: User, kind: stock.Kind | None) -> dict[str, object]:
    """With no solve and no game to resume, a player gets a newcomer's first screen."""
    unfinished = _unfinished(user.pk)
    latest, others = next(iter(unfinished), None), unfinished[1:]
    between_races = _between_races(user.pk, timezone.now() - RACE_ROOM_OFFERED_FOR)
    found: dict[str, object] = {"unfinished": others, "between_races": between_races}
    if not user.is_guest:
        found["groups"] = _groups(user.pk)
    if latest or _a_solve(user.pk):
        today, solved = cards.count_today(user)
        if kind and not access.may_play_shape(user, kind.variant, kind.size):
            kind = None
        found["welcome"] = Welcome(
            history.streak(user).current, today, today - solved, latest, kind
        )
    return found


def last_kind(request: HttpRequest) -> stock.Kind | None:
    """The kind that they last chose in this browser, or else that they were last dealt anywhere."""
    if chosen := request.session.get("kind"):
        last = tuple(chosen.get(field) for field in stock.Kind._fields)
    elif request.user.pk:
        last = next(iter(_last_dealt(request.user.pk)), ())
    else:
        return None
    return next((kind for kind in stock.KINDS if kind == last), None)


@prepared
def _last_dealt(user: int) -> QuerySet[Seat, tuple[Any, ...]]:
    dealt = Seat.objects.filter(member__user=user, game__dealt=True)
    asked_for = dealt.filter(game__daily=False, game__room__mode__in=CHOOSING_MODES)
    columns = ("game__puzzle__variant", "game__puzzle__size", "game__level")
    return asked_for.order_by("-pk").values_list(*columns)[:1]


@prepared
def _groups(user: int) -> QuerySet[Group]:
    return Group.objects.filter(memberships__user=user).order_by("-memberships__pk")[:MAX_GROUPS]


@prepared
def _a_solve(user: int) -> QuerySet[Solve, tuple[int]]:
    return Solve.objects.filter(user=user).values_list("pk")[:1]


@prepared
def _between_races(user: int, since: datetime) -> QuerySet[Room]:
    """Race rooms that a player was lately in, such as one that a teacher set up before class."""
    return Room.objects.filter(
        members__user=user,
        members__kicked=False,
        members__seen_at__gt=since,
        mode__in=MANY_BOARD_MODES,
        quick=False,
        closed=False,
        due_at=None,
    ).order_by("-pk")[:MAX_RACE_ROOMS]


@prepared
def _unfinished(user: int) -> QuerySet[Seat]:
    """A player's seats at games that they can go on with, the latest first."""
    seats = Seat.objects.filter(member__user=user, member__kicked=False, time=None)
    return (
        seats.filter(gave_up=False, game__ended_at=None, game__room__closed=False)
        .exclude(game__offline=True)  # these come by the ten, and have a page of their own
        .select_related("game__room", "game__puzzle")
        .order_by("-member__seen_at")[:MAX_UNFINISHED]
    )
