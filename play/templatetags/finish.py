"""What a game's finish says of where its puzzle came from."""

from datetime import date

from django import template

from play.catalogue import following
from play.models import DailyAttempt, Room

register = template.Library()
register.simple_tag(following.collection_of)


@register.simple_tag
def ranked_day(room: Room) -> date | None:
    """The day that a first attempt at a daily counts for, however late it ends."""
    return DailyAttempt.objects.filter(game__room=room).values_list("daily__day", flat=True).first()
