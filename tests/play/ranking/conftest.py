import pytest

from play.models import clock as real_clock
from tests.play.ranking.kit import Clock


@pytest.fixture
def clock(monkeypatch):
    """The games' clock, which moves only when a test moves it."""
    stopped = Clock(real_clock.now())
    monkeypatch.setattr(real_clock, "now", stopped)
    return stopped
