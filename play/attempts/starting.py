"""Pressing Start, which is the only way to a context's clues."""

from django.db import transaction
from django.db.models import F, QuerySet
from msgspec import structs

from play import rooms
from play.attempts.contexts import Context
from play.game.modes import Mode
from play.game.refusal import Reason, require
from play.models import Attempt, Game, Room
from play.models.users import User
from play.rooms.refusals import require_access
from puzzles.library import access
from puzzles.models import Sighting
from puzzles.models.prepared import prepared


@transaction.atomic
def start(user: User, context: Context) -> Room:
    """The player's unfinished game in this context, or else a new one.

    It raises a `Refusal` if they may not start. Ask `why_closed` first, to tell them why.
    """
    # One at a time for each player, so that a double click makes one game.
    require(User.objects.select_for_update(no_key=True).filter(pk=user.pk), Reason.NO_SESSION)
    require_access(access.barriers_to_puzzle(user, context.puzzle))
    if game := unfinished(user, context):
        return game.room
    require(not context.why_closed(user), Reason.NOT_ALLOWED)
    seen = Sighting.objects.filter(user=user, fingerprint=context.puzzle.fingerprint).exists()
    first = not Attempt.objects.filter(user=user, context=context.key).exists()
    counts = first and context.counts(user, seen=seen)
    deal = structs.replace(
        context.deal(counts=counts), context=context.key, terms=context.terms(user)
    )
    room = rooms.create(user, Mode.SOLO, deal)
    if counts:
        context.record(Attempt(user=user, context=context.key, game=room.games.get()))
    return room


def unfinished(user: User, context: Context) -> Game | None:
    """A player can have two after merging a guest's history. The one that counts is preferred."""
    return next(iter(_unfinished(user.pk, context.key)), None)


@prepared
def _unfinished(user_id: int, context: str) -> QuerySet[Game]:
    return (
        Game.objects.filter(room__members__user=user_id, room__closed=False)
        .filter(context=context, ended_at=None)
        .select_related("room", "attempt")
        .order_by(F("attempt").asc(nulls_last=True), "pk")[:1]
    )
