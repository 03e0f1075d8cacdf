"""No route of these features goes without a row, and the table's checks can fail."""

from importlib import import_module
from pathlib import Path

import pytest
from django.urls import URLResolver, get_resolver

from play import rooms
from play.game.modes import Mode
from puzzles.library import stock
from tests.play.roles.cast import EVERYONE, OWNERS
from tests.play.roles.table import Row, check, check_frames, enter

FEATURES = (
    *("play.groups.", "play.sets.", "play.challenges.", "play.setting.", "play.classroom."),
    "skyscrapers_site.accounts.pupils.",
)


def routes(resolver):
    for each in resolver.url_patterns:
        yield from routes(each) if isinstance(each, URLResolver) else [each]


def test_every_route_has_a_row():
    files = Path(__file__).parent.glob("test_*.py")
    modules = [import_module(f"tests.play.roles.{file.stem}") for file in files]
    covered = {row.route for module in modules for row in getattr(module, "ROWS", ())}
    ours = {each.name for each in routes(get_resolver()) if each.lookup_str.startswith(FEATURES)}
    assert ours - {route.removeprefix("admin:") for route in covered} == set()


def test_a_row_fails_if_the_wrong_role_gets_in_or_learns_a_secret(cast):
    check(cast, Row("join", EVERYONE))
    with pytest.raises(AssertionError):
        check(cast, Row("join", OWNERS))
    cast.keep("footer", "The classic rules", OWNERS)
    with pytest.raises(AssertionError, match="the footer reached anonymous"):
        check(cast, Row("join", EVERYONE))


def test_a_secret_in_a_frame_is_found(live_cast):
    room = rooms.create(live_cast.users["owner"], Mode.RACE, stock.DEFAULT)
    live_cast.users["pupil"].delete()
    enter(live_cast, room, EVERYONE - {"anonymous", "pupil"})
    check_frames(live_cast)
    live_cast.keep("host", live_cast.users["owner"].username, OWNERS)
    with pytest.raises(AssertionError, match="the host reached"):
        check_frames(live_cast)
