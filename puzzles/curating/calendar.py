"""The dailies as a curator plans them."""

from calendar import Calendar
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from puzzles.curating.changes import log
from puzzles.library import dailies
from puzzles.library.dailies import LineupSlot
from puzzles.models import Daily, Puzzle, labels


class PlannedSlot(NamedTuple):
    slot: LineupSlot
    daily: Daily | None  # with None, the puzzle will be drawn
    variant: str  # the name of the one whose turn it is, in a slot that rotates


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    slots: list[PlannedSlot]


@dataclass(frozen=True, slots=True)
class Shortage:
    slot: LineupSlot
    in_stock: int
    needed: int


def weeks(month: date) -> list[list[Day]]:
    first_weekday = (int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7  # Django counts from Sunday
    dates = Calendar(first_weekday).monthdatescalendar(month.year, month.month)
    planned, lineup = _planned(dates[0][0], dates[-1][-1]), dailies.lineup()

    def plan(day: date, slot: LineupSlot) -> PlannedSlot:
        daily = planned.get((day, slot.name))
        variant = daily.puzzle.variant if daily else slot.kind_on(day).variant
        return PlannedSlot(slot, daily, str(labels.VARIANTS[variant]) if slot.kinds[1:] else "")

    return [[Day(day, [plan(day, slot) for slot in lineup]) for day in week] for week in dates]


def shortages() -> list[Shortage]:
    """The slots whose unplayed stock does not cover their automatic days, today and just after."""
    days = [dailies.today() + timedelta(days=ahead) for ahead in range(dailies.DAYS_IN_STOCK)]
    planned, found = _planned(days[0], days[-1]), []
    for slot in dailies.lineup():
        needed = Counter(slot.kind_on(day) for day in days if (day, slot.name) not in planned)
        in_stock = sum(min(dailies.drawable(kind).count(), count) for kind, count in needed.items())
        if in_stock < needed.total():
            found.append(Shortage(slot, in_stock, needed.total()))
    return found


def _planned(first: date, last: date) -> dict[tuple[date, str], Daily]:
    rows = Daily.objects.filter(day__range=(first, last)).select_related("puzzle")
    return {(daily.day, daily.slot): daily for daily in rows}


def first_free_day(slots: Sequence[LineupSlot]) -> date:
    """From today on, the first day that has no puzzle in these slots."""
    day = dailies.today()
    coming = Daily.objects.filter(day__gte=day, slot__in=[slot.name for slot in slots])
    taken = set(coming.values_list("day", flat=True))
    while day in taken:
        day += timedelta(days=1)
    return day


def candidates(slot: LineupSlot) -> QuerySet[Puzzle]:
    """The library's puzzles that fit a slot and have not been a daily."""
    used = Daily.objects.filter(puzzle__fingerprint=OuterRef("fingerprint"))
    return Puzzle.objects.filter(
        ~Exists(used),
        variant__in=[kind.variant for kind in slot.kinds],
        size=slot.kinds[0].size,
        status__in=[Puzzle.Status.DRAFT, Puzzle.Status.PUBLISHED],
    ).exclude(solution="")


@transaction.atomic
def schedule(day: date, slot: LineupSlot, puzzle: Puzzle, user_id: int | None) -> None:
    """Raises `dailies.ScheduleError` if it cannot be done. A second click does nothing."""
    if Daily.objects.filter(day=day, slot=slot.name, puzzle=puzzle, drawn=False).exists():
        return
    dailies.schedule(day, slot, puzzle)
    note = _("Scheduled as the daily “{slot}” of {day}.")
    log(puzzle, user_id, note.format(slot=slot.title, day=day.isoformat()))


@transaction.atomic
def unschedule(daily: Daily, user_id: int | None) -> None:
    dailies.unschedule(daily)
    log(daily.puzzle, user_id, _("Taken off the calendar for {day}.").format(day=daily.day))
