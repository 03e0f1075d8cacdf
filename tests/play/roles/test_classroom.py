"""The live view's routes, and what a practice keeps private afterwards."""

import pytest

from play import rooms
from play.game import commands as c
from play.game.modes import Mode
from play.rooms.deals import deal_of
from tests import samples
from tests.play.roles.cast import OWNERS
from tests.play.roles.table import Row, check


def room(cast):
    return [cast.room.code]


def game(cast):
    return [cast.room.code, 1]


ROWS = [
    Row("live-view", OWNERS, room),
    Row("live-view", OWNERS, room, when="with a stand-in"),
    Row("live-view-names", OWNERS, room, shows=("real name",)),
    Row("live-view-names", OWNERS, room, when="with a stand-in"),
    Row("live-view-homework", OWNERS, room, post=lambda cast: {"technique": "too-close"}),
    Row("review", OWNERS | {"pupil"}, game, query="?seat=2", when="over"),
    Row("review-findings", OWNERS | {"pupil"}, game, query="?seat=2", when="over"),
    Row("room-results", OWNERS, room, when="over"),
]


@pytest.fixture
def practice(cast):
    """The pupil has seat 2, and the member seat 3."""
    deal = deal_of(samples.stored())
    cast.room = rooms.create(cast.users["owner"], Mode.PRACTICE, deal, group=cast.group)
    for role in ("pupil", "member"):
        cast[role].join(cast.room)
    cast["owner"].act(cast.room, c.Start)
    cast["pupil"].solve(cast.room, cells=3)


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_routes(cast, practice, row):
    if row.when == "with a stand-in":
        cast["pupil"].act(cast.room, c.ReplaceHost, absent=1)
    if row.when == "over":
        cast["owner"].act(cast.room, c.Stop)
    check(cast, row)
