import logging
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from play.live.threads import OUTAGES
from skyscrapers_site.maintenance.schedule import SCHEDULE

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = (
        "Draw the dailies, update the leaderboards and delete expired data, each on its schedule. "
        "`serve` and `worker` run this for you."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="Do all of it now, and stop.")

    def handle(self, *_: Any, once: bool, **options: Any) -> None:
        if once:
            for work in SCHEDULE:
                work.run()
            return
        due = dict.fromkeys(SCHEDULE, 0.0)
        while True:
            for work in SCHEDULE:
                if time.time() < due[work]:
                    continue
                try:
                    work.run()
                except OUTAGES:
                    raise  # The supervisor starts this command again, with a new connection.
                except Exception:  # One failure must not stop the rest of the schedule.
                    logger.exception("The scheduled work %r failed", work.run)
                due[work] = time.time() + work.every_seconds
            time.sleep(1)
