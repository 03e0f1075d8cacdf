"""Line charts, laid out for a template to draw as SVG.

Positions are percentages, so a chart fills any width while its text and dots keep their size.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count, pairwise

from django.utils.translation import gettext as _

from play.models import Solve
from play.ranking import wording
from play.ranking.history import Best
from play.ranking.ratings import Rating

MOST_INTERVALS = 4  # between the ticks of an axis
_ROUND_SECONDS = (0, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)
_ROUND_TIMES = (*(1000 * each for each in _ROUND_SECONDS), *(3_600_000 << n for n in range(42)))


@dataclass(frozen=True, slots=True)
class Point:
    x: str
    y: str
    at: datetime
    text: str
    best: bool
    hinted: bool = False


@dataclass(frozen=True, slots=True)
class Chart:
    summary: str  # all that a screen reader hears of the picture
    points: list[Point]
    ticks: list[tuple[str, str]]  # height and label

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))

    @property
    def has_best(self) -> bool:
        return any(point.best for point in self.points)

    @property
    def has_hinted(self) -> bool:
        return any(point.hinted for point in self.points)


def of_times(solves: Sequence[Solve], best: Best | None) -> Chart:
    """The solves come oldest first. Only the personal best is marked, as a quicker time may be
    one that does not count. The axis is logarithmic, so that a game left overnight has its true
    place without flattening the others.
    """
    ticks = _time_ticks([solve.time for solve in solves])
    height = _axis(ticks, lambda time: math.log1p(time / 1000))
    points = [
        Point(
            _across(index, len(solves)),
            height(solve.time),
            solve.finished_at,
            wording.clock(solve.time),
            best=best is not None and best.solve_id == solve.pk,
            hinted=solve.hints > 0,
        )
        for index, solve in enumerate(solves)
    ]
    text = (
        _("A chart from {first} to {last}. The personal best is {best}.")
        if best
        else _("A chart from {first} to {last}.")
    )
    summary = text.format(first=points[0].text, last=points[-1].text, best=best and best.clock)
    return Chart(summary, points, [(height(t), wording.clock(t, tenths=False)) for t in ticks])


def of_ratings(ratings: Sequence[Rating]) -> Chart:
    """The ratings come oldest first."""
    values = [rating.value for rating in ratings]
    low, high = min(values), max(values)
    intervals = (25 << n for n in count())
    interval = next(each for each in intervals if high - low <= each * (MOST_INTERVALS - 1))
    ticks = range((low - 1) // interval * interval, high + interval, interval)
    height = _axis(ticks, float)
    points = [
        Point(_across(index, len(values)), height(value), rating.at, str(value), value == high)
        for index, (rating, value) in enumerate(zip(ratings, values, strict=True))
    ]
    summary = _("A chart from {first} to {last}. Its highest point is {best}.").format(
        first=values[0], last=values[-1], best=high
    )
    return Chart(summary, points, [(height(tick), str(tick)) for tick in ticks])


def _time_ticks(times: Sequence[int]) -> Sequence[int]:
    """A few round times, from one at or below the quickest to one at or above the slowest."""
    first = bisect_right(_ROUND_TIMES, min(times)) - 1
    last = max(first + 1, bisect_left(_ROUND_TIMES, max(times)))
    stride = math.ceil((last - first) / MOST_INTERVALS)
    return _ROUND_TIMES[first : last + stride : stride]


def _axis(ticks: Sequence[int], scale: Callable[[int], float]) -> Callable[[int], str]:
    """Gives the function that says how far down the chart a value lies."""
    top, bottom = scale(ticks[-1]), scale(ticks[0])
    return lambda value: f"{100 * (top - scale(value)) / (top - bottom):.1f}%"


def _across(index: int, total: int) -> str:
    return f"{100 * (index + 0.5) / total:.1f}%"
