"""A puzzle set by an adult of the class, and one by its pupil."""

from urllib.parse import urlencode

import pytest

from tests import curators, samples
from tests.play.roles.cast import ACCOUNTS, EVERYONE, MEMBERS
from tests.play.roles.table import Row, check
from tests.play.setting.kit import saved, start

GRID = curators.as_form(samples.sample().puzzle)
SETTER, CURATOR = frozenset({"member"}), frozenset({"curator"})


def key(cast):
    return [cast.own.key]


def press(cast):
    return {}


ROWS = [
    Row("editor", ACCOUNTS),
    Row("editor", ACCOUNTS, post=lambda cast: GRID),
    Row("editor-inspect", ACCOUNTS, query=f"?{urlencode(GRID)}"),
    Row("editor-spares", ACCOUNTS, query=f"?{urlencode(GRID)}"),
    Row("own-puzzles", ACCOUNTS, shows=("clues",)),
    Row("own-puzzle", EVERYONE, key, shows=("clues", "pupil's name")),
    Row("own-puzzle-edit", SETTER, key),
    Row("own-puzzle-start", EVERYONE, key, press),
    Row("own-puzzle-rate", frozenset({"pupil", "guest"}), key, lambda cast: {"stars": 5}),
    Row("own-puzzle-offer", SETTER, key, press),
    Row("own-puzzle-delete", SETTER, key, press),
    Row("own-puzzle", MEMBERS, key, when="by pupil"),
    Row("own-puzzle-start", MEMBERS, key, press, when="by pupil"),
    Row("own-puzzle", EVERYONE - {"pupil"}, key, when="by stranger"),
    Row("admin:play_offer_changelist", CURATOR, when="offered"),
    Row("admin:play_offer_changelist", CURATOR, when="offered by pupil"),
    Row(
        "admin:play_offer_changelist",
        CURATOR,
        post=lambda cast: {"offer": cast.own.pk, "answer": "publish"},
        when="offered",
    ),
]


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_routes(cast, row):
    setter = row.when.partition("by ")[2] or "member"
    is_offered = row.when.startswith("offered")
    cast.own = saved(cast[setter])
    link = cast.own.get_absolute_url()
    if not row.when:
        for role in ("pupil", "guest"):
            cast[role].solve(start(cast[role], link))
    if is_offered:
        cast[setter].post(f"{link}offer/", {"credit": cast.users[setter].username})
    cast.keep("clues", '<text class="clue"', CURATOR if is_offered else {setter})
    check(cast, row)
