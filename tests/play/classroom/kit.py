"""What the tests of a class share."""

from contextlib import contextmanager
from unittest.mock import patch

from play.models import clock


@contextmanager
def earlier(seconds):
    """What the test's own process stores meanwhile happened this long ago, so nobody waits."""
    now = clock.now
    with patch.object(clock, "now", lambda: now() - seconds * 1000):
        yield


def latest(host):
    """The boards that the frames so far add up to, by the first seat at each."""
    boards = {}
    for frame in (frame for frame in host.frames if frame["type"] == "boards"):
        boards = {} if frame["whole"] else boards
        boards |= {board["pupils"][0]["seat"]: board for board in frame["boards"]}
    return boards
