"""The two places where uses are counted: the database, and this process's memory."""

import time
from functools import lru_cache

from django.db.models import F, QuerySet

from play.models import RateCount, clock
from puzzles.models.prepared import prepared


class SharedAllowance:
    """Counts in the database, for all processes together, in fixed windows of time."""

    def __init__(self, key: str, uses: int, seconds: int) -> None:
        name, _, whose = key.partition(":")
        self._key = f"{name}:{clock.now() // 1000 // seconds}:{whose}"
        self._uses, self._seconds = uses, seconds

    def take(self) -> bool:
        within = RateCount.objects.filter(key=self._key, count__lt=self._uses)
        if within.update(count=F("count") + 1):
            return True
        expires_at = clock.as_datetime(clock.now() + self._seconds * 1000)
        first = RateCount(self._key, expires_at=expires_at)
        RateCount.objects.bulk_create([first], ignore_conflicts=True)
        return bool(within.update(count=F("count") + 1))

    def is_spent(self) -> bool:
        return bool(_spent(self._key, self._uses))


@prepared
def _spent(key: str, uses: int) -> QuerySet[RateCount, tuple[str]]:
    return RateCount.objects.filter(key=key, count__gte=uses).values_list("key")


class LocalAllowance:
    """A token bucket in memory, for what happens too often to afford a query."""

    __slots__ = ("_at", "_rate", "_tokens", "_uses")

    def __init__(self, uses: int, seconds: int) -> None:
        self._rate, self._uses = uses / seconds, uses
        self._tokens, self._at = float(uses), time.monotonic()

    def take(self, cost: int = 1) -> bool:
        now = time.monotonic()
        self._tokens = min(self._uses, self._tokens + (now - self._at) * self._rate)
        self._at = now
        if self._tokens < cost:
            return False
        self._tokens -= cost
        return True

    def is_spent(self) -> bool:
        return not self.take(0) or self._tokens < 1

    def shut_for(self, seconds: float) -> None:
        self._tokens, self._at = -seconds * self._rate, time.monotonic()


# What one player or one address may still do under one limit.
Allowance = SharedAllowance | LocalAllowance


@lru_cache(maxsize=5_000)
def local_allowance(_key: str, uses: int, seconds: int) -> LocalAllowance:
    return LocalAllowance(uses, seconds)
