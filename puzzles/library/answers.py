"""Keeping an answer from coming round again soon. Turned and mirrored answers count as one."""

from collections.abc import Collection
from datetime import date, timedelta

from django.contrib.auth import get_user_model
from django.db.models import BigIntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from puzzles.models import Daily, Puzzle, Sighting

LATELY = 50  # how many of each player's latest puzzles count as recent
_LATELY_IN_ALL = 2_000  # a large field shares these, since a race is dealt while moves wait
YEAR = timedelta(days=366)
_MOST_COMPARED = 200

Recent = dict[str, int]
"""Answer keys, each with a number that is greater the more recently the answer was used."""


def of_players(users: Collection[int]) -> Recent:
    """The answers that any of these players had lately, in one query however many they are."""
    if not users:
        return {}
    each = max(1, min(LATELY, _LATELY_IN_ALL // len(users)))
    latest_first = Sighting.objects.filter(user=OuterRef("pk")).order_by("-pk").values("pk")
    oldest = Coalesce(Subquery(latest_first[each - 1 : each]), 0, output_field=BigIntegerField())
    latest = get_user_model().objects.filter(pk__in=users, sighting__pk__gte=oldest)
    key = Puzzle.objects.filter(fingerprint=OuterRef("sighting__fingerprint")).values("answer_key")
    found = latest.annotate(key=Subquery(key[:1])).values_list("sighting", "key")
    return {key: pk for pk, key in sorted(found) if key}


def of_dailies(day: date) -> Recent:
    """The answers of the dailies in the year before a day, and of any on that day or after it."""
    dailies = Daily.objects.filter(day__gte=day - YEAR).order_by("day")
    return {key: on.toordinal() for key, on in dailies.values_list("puzzle__answer_key", "day")}


def first_new(puzzles: QuerySet[Puzzle], recent: Recent) -> Puzzle | None:
    return puzzles.exclude(answer_key__in=recent).first()


def least_recent(puzzles: QuerySet[Puzzle], recent: Recent) -> Puzzle | None:
    """The first puzzle with a new answer, or else one whose answer was used longest ago."""
    return first_new(puzzles, recent) or min(
        puzzles[:_MOST_COMPARED], key=lambda each: recent.get(each.answer_key, 0), default=None
    )


def see_again(users: Collection[int], puzzle: Puzzle) -> None:
    """Make a puzzle the latest for those who have seen it before. Call this in a transaction."""
    earlier = Sighting.objects.filter(user__in=users, fingerprint=puzzle.fingerprint)
    renewed = [Sighting(user_id=each.user_id, fingerprint=each.fingerprint) for each in earlier]
    earlier.delete()
    Sighting.objects.bulk_create(renewed, ignore_conflicts=True)
