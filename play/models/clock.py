"""Games count time in milliseconds from the epoch; the database keeps datetimes."""

import time
from datetime import UTC, datetime, timedelta

_EPOCH = datetime.fromtimestamp(0, UTC)


def now() -> int:
    return time.time_ns() // 1_000_000


def as_datetime(moment: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=moment)
