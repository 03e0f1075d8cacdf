"""Every frame against every role, in each room whose boards are hidden from each other."""

import json
import time
from typing import get_args

import pytest

from play import rooms
from play.game import commands as c
from play.game import frames
from play.game.modes import Mode
from play.live.live_view import FRAME_SECONDS
from play.models.users import User
from play.rooms.deals import deal_of
from tests import samples
from tests.play.classroom.kit import earlier
from tests.play.roles.cast import REAL_NAME

# In a room of two teams they take turns, so the partner shares the pupil's board.
PLAYERS = ("pupil", "rival", "partner")
WATCHERS = ("watcher", "projector", "stand-in")
ROLES = frozenset({"host", *PLAYERS, *WATCHERS})
NOTES = 0b1101  # which only the pupil writes, so they mark any copy of that board


def table(mode, host):
    """For each frame: who is sent it, and to whom it may show something of the pupil's board."""
    here = ROLES - {"host"} if host == "away" else ROLES
    at_board = {"pupil", "partner"} if mode.rules.team else {"pupil"}
    watching = {"host"} if host == "watching" else set()
    return {
        "state": (here, at_board),
        "events": (here, at_board),
        "presence": (here, at_board if mode.rules.team else set()),
        "point": (at_board if mode.rules.team else set(),) * 2,
        "progress": (here if mode.rules.race else set(), set()),
        "field": (set(), set()),  # only a large room sends it
        "boards": (watching, watching),
        "ack": (here, set()),
        "error": (here, set()),
        "pong": (here, set()),
        "storage": (set(), set()),
    }


def shows_board(frame, seat):
    """Whether it has this seat's notes, cursor or pointer."""
    has_notes = json.dumps([0, NOTES, seat]) in json.dumps(frame)
    return has_notes or str(seat) in frame.get("cursors", ()) or frame["type"] == "point"


def test_every_frame_has_a_row():
    tags = {frame.__struct_config__.tag for frame in get_args(frames.Frame)}
    assert table(Mode.TEAMS, "watching").keys() == tags


def seat_everyone(cast, site, bot, mode, host):
    made, owner = samples.fresh(), cast.users["owner"]
    users = {"host": owner, "pupil": cast.users["pupil"]}
    for role in (*PLAYERS[1:], *WATCHERS):
        users[role] = User.objects.create_user(f"{role}-{owner.pk}")
        cast.group.memberships.create(user=users[role])
    with earlier(seconds=4):
        room = rooms.create(owner, mode, deal_of(samples.stored(made)), group=cast.group)
        rooms.act(room, owner, c.Role(playing=False, id="sit out"))
        for role in (*PLAYERS, *WATCHERS):
            rooms.act(room, users[role], c.Join(id=None, watch=role in WATCHERS))
        rooms.act(room, owner, c.WatchBoards(on=True, id="watch"))
        if host == "playing":
            rooms.act(room, owner, c.Role(playing=True, id="play"))
        rooms.act(room, owner, c.Start(id="start"))
    if host == "away":
        rooms.act(room, users["stand-in"], c.ReplaceHost(absent=1, id=None))
        del users["host"]
    bots = {role: bot(site).sign_in(user.username) for role, user in users.items()}
    return made, {role: each.connect(room.code) for role, each in bots.items()}


@pytest.mark.parametrize("host", ["watching", "playing", "away"])
@pytest.mark.parametrize("mode", [Mode.PRACTICE, Mode.TEAMS, Mode.RACE])
def test_frames(live_cast, site, bot, mode, host):
    made, bots = seat_everyone(live_cast, site, bot, mode, host)
    pupil, (cell, _), (other, height) = bots["pupil"], *samples.blanks(made)[:2]
    for each in bots.values():
        each.until_phase("playing")
        each.send("follow_boards")
    for note in (1, 3, 4):
        pupil.move("note", cell=cell, height=note, on=True)
    pupil.send("cursor", cell=cell)
    pupil.send("point", cell=cell)

    # Everyone asks for all that only a watching host may have.
    stream, granted = pupil.board["stream"], set()
    for role, each in bots.items():
        answers = [each.ask("watch_boards", on=True), each.ask("project", stream=stream)]
        granted |= {role for answer in answers if answer["type"] != "error"}
        each.ask("check", board=stream, seen=0)
        each.ask("role", playing=each.me["playing"])
    bots["stand-in" if host == "away" else "host"].ask("configure", locked=True)
    pupil.move("set", cell=other, height=height, clear_notes=False)
    assert granted == ({"host"} if host == "watching" else set())
    if host == "away":
        assert bots["stand-in"].state["room"]["host"] == bots["stand-in"].seat

    def outcome():
        for each in bots.values():
            each.send("ping")
            each.next_frame("pong")
        got = {kind: (set(), set()) for kind in table(mode, host)}
        for role, frame in ((role, frame) for role, each in bots.items() for frame in each.frames):
            got[frame["type"]][0].add(role)
            got[frame["type"]][1].update([role] if shows_board(frame, pupil.seat) else [])
        return got

    for each in bots.values():
        each.send("sync")
    for _ in range(12):  # summaries come at intervals, and at least one of them passes here
        time.sleep(1.5 * FRAME_SECONDS)
        if (got := outcome()) == table(mode, host):
            break
    assert got == table(mode, host)

    shown = {role for role, each in bots.items() if each.state["projected"]}
    assert shown == ({"host", *WATCHERS} if host == "watching" else set())
    for role in shown:
        assert bots[role].state["projected"].keys() == {"heights", "notes", "hint"}
        assert bots[role].state["projected"]["notes"][cell] == NOTES
    assert not any(REAL_NAME in json.dumps(each.frames) for each in bots.values())
