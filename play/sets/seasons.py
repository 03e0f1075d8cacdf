"""A season adds up a group's closed contests."""

from collections import defaultdict
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from play.models import Entry, Group, PuzzleSet, Season
from play.sets.bounds import MAX_SEASONS, SetError


@dataclass(frozen=True, slots=True)
class Score:
    points: int | None  # None if the player missed that contest
    dropped: bool


@dataclass(slots=True)
class Standing:
    user_id: int
    scores: list[Score]
    total: int
    place: int = 0


def of_group(group: Group) -> list[Season]:
    """In order. The first has no row until an owner changes something."""
    return list(group.seasons.order_by("number")) or [Season(group=group)]


def contests(season: Season) -> list[PuzzleSet]:
    closed = season.group.sets.filter(kind=PuzzleSet.Kind.CONTEST, closed_at__isnull=False)
    if season.starts_at:
        closed = closed.filter(closes_at__gt=season.starts_at)
    if following := season.group.seasons.filter(number=season.number + 1).first():
        closed = closed.filter(closes_at__lte=following.starts_at)
    return list(closed.order_by("closes_at", "pk"))


def standings(season: Season, held: list[PuzzleSet]) -> list[Standing]:
    """A missed contest is worth nothing, so it is dropped first. One result is always kept."""
    earned: dict[int, dict[int, int]] = defaultdict(dict)
    entries = Entry.objects.filter(set__in=held)
    for user_id, set_id, points in entries.values_list("user", "set", "points"):
        earned[user_id][set_id] = points
    table = []
    for user_id, by_set in earned.items():
        worst_first = sorted(held, key=lambda each: by_set.get(each.pk, -1))
        dropped = {each.pk for each in worst_first[: min(season.dropped, len(held) - 1)]}
        scores = [Score(by_set.get(each.pk), each.pk in dropped) for each in held]
        total = sum(score.points or 0 for score in scores if not score.dropped)
        table.append(Standing(user_id, scores, total))
    table.sort(key=lambda standing: (-standing.total, standing.user_id))
    places: dict[int, int] = {}
    for number, standing in enumerate(table, 1):
        standing.place = places.setdefault(standing.total, number)
    return table


def set_dropped(season: Season, dropped: int) -> None:
    Season.objects.update_or_create({"dropped": dropped}, group=season.group, number=season.number)


@transaction.atomic
def start_next(season: Season) -> None:
    """Asking twice, or from an old page, starts no second one."""
    if season.number >= MAX_SEASONS:
        raise SetError(_("A group can have at most {most} seasons.").format(most=MAX_SEASONS))
    Season.objects.get_or_create(group=season.group, number=season.number)
    new = {"starts_at": timezone.now(), "dropped": season.dropped}
    Season.objects.get_or_create(new, group=season.group, number=season.number + 1)
