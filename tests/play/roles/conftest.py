import pytest

from tests.play.roles.cast import Cast
from tests.players import Player, time  # noqa: F401

pytest.register_assert_rewrite("tests.play.roles.table")


@pytest.fixture
def cast(db, time):  # noqa: F811
    """Every role as a `Player`, on a clock that the test turns."""

    def browser_of(user):
        player = Player(time)
        if user:
            player.force_login(user)
        return player

    return Cast(browser_of)


@pytest.fixture
def live_cast(site, bot):
    """Every role as a `Bot` on a real server, for sockets."""
    return Cast(lambda user: bot(site).sign_in(user.username) if user else bot(site))
