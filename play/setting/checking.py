"""The editor's checks for a player, with a bound on the engine work that each can ask for."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from play import limits
from play.limits.allowances import local_allowance
from play.web.engine_jobs import wait_for
from puzzles.editor.checking import Checker
from puzzles.engine import Puzzle
from puzzles.library import near_copies
from puzzles.workers import inspection, pool

T = TypeVar("T")

# A refusal confirms a right guess at a secret puzzle's answer, so guesses are counted too.
CHECKS = limits.Limit(
    "editor",
    _("You have checked a great many grids today. Your work is kept in this browser."),
    per_player=4000,
    per_address=60_000,
    seconds=24 * 3600,
)
# In each period, a player may have this much of the engine's time in each server process.
ENGINE_SECONDS, PERIOD = 120, 600
JOBS_AT_ONCE = 2  # a page that is reloaded leaves one behind

_lock = threading.Lock()
_running = Counter[int]()


class PlayersChecker(Checker):
    def __init__(self, user_id: int) -> None:
        super().__init__(near_copies.secrets_from(user_id))
        self._user_id = user_id

    def run(self, work: Callable[[Puzzle], T], value: Puzzle) -> T:
        milliseconds = local_allowance(f"editor:{self._user_id}", 1000 * ENGINE_SECONDS, PERIOD)
        if milliseconds.is_spent():
            raise RestingError
        with _place_in_queue(self._user_id):
            result, seconds = wait_for(pool.SETTING.submit(inspection.timed, work, value))
        # What a job costs is known only afterwards, so an overdraft is paid off by waiting.
        if not milliseconds.take(ceil(1000 * seconds)):
            milliseconds.shut_for(seconds * PERIOD / ENGINE_SECONDS)
        return result


class RestingError(Exception):
    def __init__(self) -> None:
        super().__init__(_("The checker has worked hard for you. It goes on after a short rest."))


@contextmanager
def _place_in_queue(user_id: int) -> Iterator[None]:
    with _lock:
        if _running[user_id] >= JOBS_AT_ONCE:
            raise pool.BusyError
        _running[user_id] += 1
    try:
        yield
    finally:
        with _lock:
            _running[user_id] -= 1
            if not _running[user_id]:
                del _running[user_id]
