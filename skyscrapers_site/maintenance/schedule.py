"""The work that runs on a schedule. Each entry is safe to repeat, or to run in two processes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.core.management import call_command

from play.ranking.updates import catch_up_fully
from play.sets import closing, filling, weekly
from puzzles.curating import jobs, starter_path
from puzzles.library import dailies, regrading
from skyscrapers_site.maintenance import heartbeat, pruning

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


class Scheduled(NamedTuple):
    run: Callable[[], object]
    every_seconds: int


SCHEDULE = [
    Scheduled(heartbeat.beat, every_seconds=MINUTE),
    Scheduled(catch_up_fully, every_seconds=10),
    Scheduled(dailies.draw_today, every_seconds=MINUTE),
    Scheduled(dailies.stock_up, every_seconds=MINUTE),
    Scheduled(closing.close_due, every_seconds=2),
    Scheduled(weekly.repeat_weekly, every_seconds=5),
    Scheduled(filling.fill_waiting, every_seconds=2),
    Scheduled(regrading.regrade_batch, every_seconds=2),
    Scheduled(jobs.resume_stalled, every_seconds=2),
    Scheduled(starter_path.make_once, every_seconds=HOUR),
    Scheduled(jobs.prune, every_seconds=DAY),
    Scheduled(pruning.prune_expired, every_seconds=HOUR),
    Scheduled(pruning.prune_guests, every_seconds=DAY),
    Scheduled(pruning.prune_rooms, every_seconds=DAY),
    Scheduled(partial(call_command, "clearsessions"), every_seconds=DAY),
    Scheduled(partial(call_command, "prune_db_task_results", verbosity=0), every_seconds=DAY),
]
