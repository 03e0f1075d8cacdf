"""A group's pages and rooms."""

import pytest

from play import rooms
from play.game.modes import Mode
from play.groups import login_codes, pupils
from puzzles.library import stock
from tests import samples
from tests.play.roles.cast import ACCOUNTS, EVERYONE, MEMBERS, OWNERS
from tests.play.roles.table import Row, check, check_frames, enter

GROWN_UPS = ACCOUNTS - {"pupil"}
KIND = {"variant": "skyscrapers", "size": 4, "level": "easy"}
NAMES = ("real name", "pupil's name")


def group(cast):
    return [cast.group.code]


def pupil(cast):
    return [cast.group.code, cast.group.memberships.get(user=cast.users["pupil"]).pk]


def member(cast):
    return [cast.group.code, cast.group.memberships.get(user=cast.users["member"]).pk]


def room(cast):
    return [cast.room.code]


def fields(**values):
    return lambda cast: values


ROWS = [
    Row("groups", EVERYONE),
    Row("group-new", GROWN_UPS),
    Row("group-new", GROWN_UPS, post=fields(name="New", roster="Ada")),
    Row("group-join", EVERYONE - {"pupil"}, lambda cast: [cast.other_group.invitation]),
    Row("group-join", GROWN_UPS, lambda cast: [cast.other_group.invitation], fields()),
    Row("group", MEMBERS, group),
    Row("group-room", MEMBERS, group),
    Row("group-room", MEMBERS, group, fields(mode="race", **KIND)),
    Row("group-leaderboards", MEMBERS, group, shows=NAMES[:1], when="played"),
    Row("group-records", MEMBERS, group, shows=NAMES[:1], when="played"),
    Row("group-members", MEMBERS, group, shows=(*NAMES, "invitation")),
    Row("group-leave", MEMBERS, group, fields()),
    Row("group-settings", OWNERS, group),
    Row("group-settings", OWNERS, group, fields(name="Renamed")),
    Row("group-replace-invitation", OWNERS, group, fields()),
    Row("group-roster", OWNERS, group),
    Row("group-roster", OWNERS, group, fields(roster="Ada")),
    Row("group-cards", OWNERS, group, shows=(*NAMES, "login code")),
    Row("group-card", OWNERS, pupil, shows=(*NAMES, "login code")),
    Row("group-replace-cards", OWNERS, group, fields()),
    Row("group-replace-card", OWNERS, pupil, fields()),
    Row("group-member", OWNERS, pupil, shows=NAMES),
    Row("group-member", OWNERS, pupil, fields(real_name="Ada")),
    Row("group-set-owner", OWNERS, member, fields(owner=1)),
    Row("group-remove", OWNERS, member, fields()),
    Row("group-release", OWNERS, pupil, fields()),
    Row("group-export", OWNERS, group, shows=NAMES),
    Row("pupil-export", OWNERS, pupil, shows=NAMES),
    Row("pupil-delete", OWNERS, pupil, fields()),
    Row("group-delete", OWNERS, group),
    Row("group-delete", OWNERS, group, fields(sure="on", pupils="delete")),
    Row("card-login", EVERYONE),
    # Owning one group gives nothing in another, even with the number of one of its members.
    Row("pupil-export", frozenset(), lambda cast: [cast.other_group.code, pupil(cast)[1]]),
    Row("group-member", frozenset(), lambda cast: [cast.other_group.code, pupil(cast)[1]]),
    # The rest of the site, once the pupil has played.
    Row("room", MEMBERS, room, when="played"),
    Row("projector", MEMBERS, room, when="played"),
    Row("room-results", MEMBERS, room, shows=NAMES[1:], when="played"),
    Row("review", MEMBERS, lambda cast: [cast.room.code, 1], shows=NAMES[1:], when="played"),
    Row("lobby", EVERYONE, when="played"),
    Row("account-data", EVERYONE - {"anonymous"}, when="played"),
    Row("profile", EVERYONE, lambda cast: [cast.users["owner"].username], when="played"),
    Row("leaderboard-times", EVERYONE, lambda cast: KIND.values(), when="played"),
    Row("leaderboard-teams", EVERYONE, lambda cast: KIND.values(), when="played"),
]


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_routes(cast, row):
    samples.stored()
    owner, cast["owner"].cookies["card_key"] = cast.users["owner"], "key"
    pupils.replace_cards(cast.group, pupils.of(cast.group), f"{owner.pk} key")
    card = pupils.of(cast.group).get().user.login_code
    cast["pupil"].force_login(card.user)
    (code,) = login_codes.printable([card], f"{owner.pk} key").values()
    cast.keep("login code", code, OWNERS)
    cast.keep("invitation", cast.group.invitation, OWNERS)
    if row.when == "played":
        cast["pupil"].solve(cast["pupil"].deal())
        cast.room = cast["pupil"].solve(cast["owner"].join(cast["pupil"].deal("coop")))
    check(cast, row)


def test_frames(live_cast):
    owner = live_cast.users["owner"]
    live_cast.keep("owner's own name", owner.username, ())
    live_cast.keep("member's own name", live_cast.users["member"].username, ())
    race = rooms.create(owner, Mode.RACE, stock.DEFAULT, group=live_cast.group)
    inside = enter(live_cast, race, MEMBERS)
    assert inside["pupil"].ask("say", text="Hello")["code"] == "chat_off"
    assert inside["pupil"].me["name"] == live_cast.users["pupil"].username
    check_frames(live_cast)


def test_frames_of_a_strangers_room(live_cast):
    race = rooms.create(live_cast.users["stranger"], Mode.RACE, stock.DEFAULT)
    enter(live_cast, race, EVERYONE - {"anonymous", "pupil"})
    check_frames(live_cast)
