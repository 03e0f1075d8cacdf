"""Putting a room's past in place, so that no test waits for a pupil to be stuck."""

from contextlib import contextmanager
from unittest.mock import patch

from play.models import clock


@contextmanager
def earlier(seconds):
    """What the test's own process stores meanwhile happened this long ago."""
    now = clock.now
    with patch.object(clock, "now", lambda: now() - seconds * 1000):
        yield
