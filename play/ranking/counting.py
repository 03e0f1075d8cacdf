"""A thread that carries new results to the leaderboards, so that no reader has to."""

import logging
import threading
import time

from django import db

from play.ranking import updates
from play.rooms.outages import DATABASE_DOWN

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.25
PAUSE_AFTER_A_FAULT = 10


def start() -> None:
    threading.Thread(target=_keep_counting, name="counting", daemon=True).start()


def _keep_counting() -> None:
    while True:
        try:
            updates.catch_up_fully()
        except DATABASE_DOWN:  # The hub reports an outage.
            time.sleep(1)
        except Exception:
            logger.exception("Results could not be carried to the leaderboards")
            time.sleep(PAUSE_AFTER_A_FAULT)
        db.close_old_connections()
        time.sleep(PAUSE_SECONDS)
