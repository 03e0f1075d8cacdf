import pytest

from play.web import branding
from puzzles.printing import letterhead
from tests.players import player, time  # noqa: F401


@pytest.fixture(autouse=True)
def usual_look_afterwards():
    yield
    branding.install(branding.Branding())
    letterhead.install(letterhead.Letterhead())
