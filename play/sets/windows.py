"""A set's window: as its owner's wall clock has it, and as moments in time."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from play.models import PuzzleSet

WEEK = timedelta(weeks=1)


def wall_clock(moment: datetime, zone: str) -> datetime:
    return moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None, second=0, microsecond=0, fold=0)


def moment_of(local: datetime, zone: str) -> datetime:
    """A time that the clocks skip is taken an hour later, and one that they repeat as the first."""
    return local.replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)


def local_window(of: PuzzleSet) -> tuple[datetime, datetime]:
    opens, closes = map(datetime.fromisoformat, of.local_window.split("/"))
    return opens, closes


def set_window(of: PuzzleSet, opens: datetime, closes: datetime) -> None:
    """Both times are on the wall clock of the set's zone."""
    of.local_window = f"{opens:%Y-%m-%dT%H:%M}/{closes:%Y-%m-%dT%H:%M}"
    of.opens_at, of.closes_at = moment_of(opens, of.zone), moment_of(closes, of.zone)
    if of.closes_at <= of.opens_at:  # it opens in the hour that is skipped
        of.closes_at = of.opens_at + (closes - opens)
