import pytest

from tests.play.sets.club import Club
from tests.players import player, time  # noqa: F401


@pytest.fixture
def club(player, time):  # noqa: F811
    return Club(player, time)
