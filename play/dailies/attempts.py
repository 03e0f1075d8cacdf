"""Starting a daily. Only a player's first sight of it, on its own day, ranks."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from play import rooms
from play.deals import deal_of
from play.game.modes import Mode
from play.game.refusal import Why, require
from play.models import DailyAttempt, Game, Room
from play.users import User
from puzzles import access, dailies
from puzzles.models import Daily, Puzzle, Sighting

# An attempt begun just before midnight keeps the puzzle from other routes for this long.
LATE_START_EMBARGO = timedelta(hours=1)


def why_unavailable(daily: Daily) -> str:
    """Why nobody may start a daily just now, or "" if that depends only on their access."""
    today = dailies.today()
    if daily.day > today:
        return _("That day has not begun.")
    if daily.day < today and daily.puzzle.status == Puzzle.Status.RETIRED:
        return _("This puzzle has been retired.")
    if daily.day < today and dailies.is_embargoed_elsewhere(daily):
        return _("This puzzle is set aside for a race or a daily. It will be back.")
    return ""


@transaction.atomic
def start(user: User, daily: Daily) -> Room:
    """The player's unfinished game of this daily, or else a new one."""
    require(not why_unavailable(daily) and access.may_play(user, daily.puzzle), Why.NOT_ALLOWED)
    # One at a time for each player, so that a double click makes one game.
    require(User.objects.select_for_update(no_key=True).filter(pk=user.pk), Why.NO_SESSION)
    if game := unfinished(user, daily):
        return game.room
    seen = Sighting.objects.filter(user=user, fingerprint=daily.puzzle.fingerprint).exists()
    ranks = daily.day == dailies.today() and not seen
    room = rooms.create(user, Mode.SOLO, deal_of(daily.puzzle, dealt=ranks, daily=True))
    if ranks:
        DailyAttempt.objects.create(user=user, daily=daily, game=room.games.get())
        if timezone.now() + LATE_START_EMBARGO > dailies.day_end(daily.day):
            dailies.extend_embargo(daily, timezone.now() + LATE_START_EMBARGO)
    return room


def unfinished(user: User, daily: Daily) -> Game | None:
    """A player can have two after merging a guest's history. The ranked one is preferred."""
    return (
        Game.objects.filter(room__members__user=user, room__closed=False)
        .filter(puzzle=daily.puzzle_id, daily=True, ended_at=None)
        .select_related("room", "daily_attempt")
        .order_by(F("daily_attempt").asc(nulls_last=True), "pk")
        .first()
    )
