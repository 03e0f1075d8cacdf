"""A month of dailies, as a calendar of what one player has solved."""

import calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import Min
from django.utils import formats

from play.models import Attempt, Solve
from puzzles.library import dailies
from puzzles.models import Daily


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    marks: list[str]  # one for each daily: "first" attempt solved, solved "later", or "open"

    @property
    def solved(self) -> int:
        return len(self.marks) - self.marks.count("open")


def first_month() -> date:
    earliest = Daily.objects.aggregate(day=Min("day"))["day"] or date.max
    return min(earliest, dailies.today()).replace(day=1)


def weeks(month: date, user_id: int | None) -> list[list[Day | None]]:
    """A day of another month is None. Dailies that are scheduled after today are not shown."""
    today = dailies.today()
    last = month.replace(day=calendar.monthrange(month.year, month.month)[1])
    rows = Daily.objects.filter(day__range=(month, min(last, today)))
    first, later = set(), set()
    if user_id:
        attempts = Attempt.objects.filter(user=user_id, daily__in=rows)
        first = set(attempts.filter(game__solves__isnull=False).values_list("daily", flat=True))
        solves = Solve.objects.filter(user=user_id, puzzle__in=rows.values("puzzle"))
        later = set(solves.values_list("puzzle", flat=True))

    marks: dict[date, dict[str, str]] = defaultdict(dict)
    marks[today] = {slot.name: "open" for slot in dailies.lineup()}
    for daily in rows.order_by("slot"):
        mark = "first" if daily.pk in first else "later" if daily.puzzle_id in later else "open"
        marks[daily.day][daily.slot] = mark
    return [
        [Day(day, list(marks[day].values())) if day.month == month.month else None for day in week]
        for week in _calendar().monthdatescalendar(month.year, month.month)
    ]


def weekdays() -> list[date]:
    """Any one week, for the names of its days."""
    return _calendar().monthdatescalendar(2001, 1)[0]


def _calendar() -> calendar.Calendar:
    # Django counts from Sunday, and Python from Monday.
    return calendar.Calendar((formats.get_format("FIRST_DAY_OF_WEEK") - 1) % 7)
