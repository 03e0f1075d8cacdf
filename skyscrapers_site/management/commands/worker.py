import logging
import signal
import threading
from typing import Any

from django import db
from django.conf import settings
from django.core.management.base import BaseCommand

from skyscrapers_site.serving import database
from skyscrapers_site.serving.supervisor import Supervisor

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run the background work, for a site whose servers use `serve --web-only`."

    def handle(self, *_: Any, **options: Any) -> None:
        stopped = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopped.set())
        _wait_for_database(stopped)
        if stopped.is_set():
            return
        with Supervisor(settings.BACKGROUND_COMMANDS):
            while not stopped.wait(1):  # On Windows, no signal interrupts an untimed wait.
                pass


def _wait_for_database(stopped: threading.Event) -> None:
    """A worker may be started before the database is, or before `migrate` has run."""
    reported = None
    while not stopped.is_set() and (problem := database.problem()):
        if problem != reported:
            logger.warning("%s The worker is waiting.", problem)
            reported = problem
        db.connection.close()
        stopped.wait(1)
    db.connection.close()
