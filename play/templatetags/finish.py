"""What a game's finish says of where its puzzle came from."""

from datetime import date

from django import template
from django.db.models import QuerySet

from play import attempts
from play.catalogue import following
from play.models import Attempt, Room
from puzzles.models.prepared import prepared

register = template.Library()
register.simple_tag(following.collection_of)


@register.simple_tag
def context_of(room: Room) -> attempts.Context | None:
    """The set or challenge that a room's first game is in. A daily has its own way back."""
    game = following.first_game(room)
    return attempts.context_of(game) if game and game.context and not game.daily else None


@register.simple_tag
def ranked_day(room: Room) -> date | None:
    """The day that a first attempt at a daily counts for, however late it ends."""
    return next(iter(_ranked_days(room.pk)), None)


@prepared
def _ranked_days(room_id: int) -> QuerySet[Attempt, date | None]:
    return Attempt.objects.filter(game__room=room_id).values_list("daily__day", flat=True)
