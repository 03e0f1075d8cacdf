"""A sign that the schedule is running, for `skyscrapers doctor`."""

from django.core.cache import cache

SILENCE_SECONDS = 180
_KEY = "worker-heartbeat"


def beat() -> None:
    cache.set(_KEY, True, SILENCE_SECONDS)


def is_alive() -> bool:
    return _KEY in cache
