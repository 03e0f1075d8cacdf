"""Which leaderboards there are, what each measures, and where it is shown."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from django.urls import reverse
from django.utils import timezone

from play.ranking.score_counts import SCORES
from puzzles.library.stock import Kind

_MIDDLE = SCORES // 2


class Measure(StrEnum):
    """Turns a value into a score and back. A lower score is always the better one."""

    # Milliseconds, ranked to the tenth of a second, since the network blurs anything finer.
    TIME = "time"
    DAYS = "days"
    RATING = "rating"
    PUZZLES = "puzzles"

    def score_of(self, value: int) -> int:
        score = value // 100 if self is Measure.TIME else _MIDDLE - value
        return max(0, min(score, SCORES - 1))

    def value_of(self, score: int) -> int:
        return score * 100 if self is Measure.TIME else _MIDDLE - score


@dataclass(frozen=True, slots=True)
class Leaderboard:
    key: str  # stored with each standing, so it must never change
    measure: Measure
    # A URL's name and its arguments. It is None for a leaderboard that has no page.
    route: tuple[str, ...] | None

    @property
    def url(self) -> str:
        assert self.route
        return reverse(self.route[0], args=self.route[1:])

    @property
    def of_teams(self) -> bool:
        return self.key.startswith("teams:")


def _leaderboard(name: str, measure: Measure, *parts: object) -> Leaderboard:
    words = [str(part) for part in parts if part]
    return Leaderboard(":".join([name, *words]), measure, (f"leaderboard-{name}", *words))


def daily(day: date, slot: str, *, assisted: bool = False) -> Leaderboard:
    return _leaderboard("assisted" if assisted else "daily", Measure.TIME, day, slot)


def times(kind: Kind, week: str | None = None) -> Leaderboard:
    """For all time, or for a week as `week_of` names it."""
    return _leaderboard("times", Measure.TIME, *kind, week)


def teams(kind: Kind, week: str | None = None) -> Leaderboard:
    return _leaderboard("teams", Measure.TIME, *kind, week)


def sprint(day: date | None = None) -> Leaderboard:
    """For all time, or for the sprints begun on a day."""
    return _leaderboard("sprint", Measure.PUZZLES, day)


def current_streaks(day: date) -> Leaderboard:
    """The streaks that are alive on a day. Only today's leaderboard is complete."""
    return Leaderboard(f"streaks:{day}", Measure.DAYS, ("leaderboard-streaks",))


def personal_best(kind: Kind) -> Leaderboard:
    return Leaderboard(":".join(map(str, ("best", *kind))), Measure.TIME, None)


LONGEST_STREAKS = _leaderboard("longest", Measure.DAYS)
RATING = _leaderboard("rating", Measure.RATING)


def day_of(when: datetime) -> date:
    return timezone.localdate(when, timezone.get_default_timezone())


def week_of(when: date | datetime) -> str:
    """The ISO week, Monday to Sunday in the site's time zone: 2026-W07."""
    if isinstance(when, datetime):
        when = day_of(when)
    year, week, _ = when.isocalendar()
    return f"{year:04}-W{week:02}"
