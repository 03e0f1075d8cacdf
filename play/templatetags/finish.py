"""What a game's finish says of where its puzzle came from."""

from datetime import date

from django import template

from play import attempts
from play.catalogue import following
from play.models import Attempt, Room

register = template.Library()
register.simple_tag(following.collection_of)


@register.simple_tag
def context_of(room: Room) -> attempts.Context | None:
    """The set or challenge that a room's first game is in. A daily has its own way back."""
    game = room.games.filter(number=1, daily=False).exclude(context="").first()
    return attempts.context_of(game) if game else None


@register.simple_tag
def ranked_day(room: Room) -> date | None:
    """The day that a first attempt at a daily counts for, however late it ends."""
    return Attempt.objects.filter(game__room=room).values_list("daily__day", flat=True).first()
