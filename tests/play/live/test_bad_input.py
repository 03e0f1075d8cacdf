"""Malformed, oversized, out-of-range and unauthorised messages, and clients at their worst."""

import itertools
import json
import random
import socket
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from play import limits
from play.game.refusal import Reason
from play.limits import allowances
from play.live.backlog import SocketRequest, fair_batch
from play.live.hub import MAX_SOCKETS_A_PLAYER
from play.live.protocol import CLOSE_CODES
from play.models import Event
from play.rooms.refusals import MESSAGES
from tests import samples
from tests.play.live.test_rooms import closed_with
from tests.sites import ROOT, wait_for

MOVE = {"type": "set", "id": "x", "board": 1, "seen": 0, "cell": 0, "height": 1}


@pytest.fixture
def player(site, bot):
    return bot(site).open(samples.sample(), "coop")


def test_each_bad_message_gets_a_typed_error_and_changes_nothing(player):
    cases = [
        *((text, "malformed") for text in ("", "nonsense", "[]", "null", "{}", b"\x00\xff")),
        ('{"type": "say", "id": "x", "text": "\\ud800"}', "malformed"),
        *(({"type": kind, "id": "x"}, "malformed") for kind in ("join", "close", "show_hint")),
        *((MOVE | {"id": id_}, "malformed") for id_ in (None, "", "x\n", "x" * 41, 7)),
        *((MOVE | {"cell": cell}, "malformed") for cell in ("0", 0.5, True, None)),
        (MOVE | {"solved": True}, "malformed"),
        (MOVE | {"elapsed": 2**40}, "malformed"),
        (MOVE | {"cell": [0]}, "too_large"),
        ("[" * 2000 + "]" * 2000, "too_large"),
        ({"type": "say", "id": "x", "text": "a" * 5000}, "too_large"),
        (MOVE | {"cell": 10**30}, "out_of_range"),
        ({"type": "cursor", "cell": 16}, "out_of_range"),
        ({"type": "point"}, "out_of_range"),
        (MOVE | {"board": 2}, "not_your_board"),
        ({"type": "say", "id": "x", "text": "a" * 281}, "bad_text"),
    ]
    stored = Event.objects.filter(room__code=player.code)
    before = stored.count()
    for message, code in cases:
        player.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        assert player.next_frame("error")["code"] == code, message
    assert stored.count() == before
    assert player.ask("say", text='{"a": [[1]]} \\')["text"] == '{"a": [[1]]} \\'


def test_an_unreadable_command_is_named_so_that_its_sender_can_drop_it(player):
    assert player.ask("set", cell=0)["code"] == "malformed"


VALUES = [0, 1, 3, -1, 99, 2**63, 1e308, True, False, None, "", "hard", "sudoku", "\x00é𝔸", [], {}]
SHAPES = {
    "set note tick undo redo reset rewind fill_notes hint apply_hint check": "board seen elapsed",
    "set note cursor point": "cell",
    "set note": "height",
    "note tick ready pause away watch_boards": "on",
    "tick point": "slot",
    "rename": "name",
    "rename kick pass_host move_to_team": "seat",
    "move_to_team": "team",
    "project": "stream mistakes",
    "say": "text",
    "role": "playing",
    "configure": "locked listed chat variant size level rounds minutes teams",
    "ping": "t",
    "start stop again give_up": "",
}
USUAL = {"on": True, "playing": True, "name": "n", "text": "t", "variant": "skyscrapers"}
USUAL |= {"level": "easy", "size": 4, "locked": False, "listed": False, "chat": True}
USUAL |= {"teams": 2, "mistakes": False}


def test_generated_messages_never_fault_the_server(new_site, bot):
    site = new_site(SKYSCRAPERS_MESSAGES_PER_SECOND="1000")
    for mode in ("solo", "coop", "race", "teams"):
        send_generated_messages(bot(site).open(samples.fresh(), mode), random.Random(mode))
    assert "Traceback" not in site.log


def send_generated_messages(player, rng):
    kinds = sorted({kind for names in SHAPES for kind in names.split()})
    for number in range(1000):
        if number % 50 == 49:  # it may have given up its place
            player.ask("role", playing=True)
        kind = rng.choice(kinds)
        names = [n for of, fields in SHAPES.items() if kind in of.split() for n in fields.split()]
        message = {"type": kind, **{name: USUAL.get(name, 1) for name in names}}
        if kind not in ("ping", "away", "cursor", "point"):
            message["id"] = f"f{number}"
        for name in rng.sample(sorted(message), rng.randint(0, 1)):
            message[name] = rng.choice(VALUES)
        text = json.dumps(message)
        player.socket.send(text[: rng.randrange(len(text))] if rng.random() < 0.05 else text)
    player.ask("role", playing=True)

    codes = {frame["code"] for frame in player.frames if frame["type"] == "error"}
    assert {"malformed", "out_of_range", "too_large"} <= codes
    assert "internal" not in codes


@pytest.mark.parametrize("origin", [None, "null", "http://example.org", "http://127.0.0.1:1"])
def test_another_origin_cannot_connect(site, player, origin):
    cookie = {"Cookie": f"sessionid={player.cookies['sessionid']}"}
    address = f"ws://127.0.0.1:{site.port}/ws/v1/g/{player.code}/"
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, origin=origin, additional_headers=cookie, proxy=None).__enter__()


def test_no_session_and_no_room(site, bot, player):
    assert closed_with(bot(site).dial(player.code)) == ("no_session", 4401)
    assert closed_with(player.dial("NOSUCH2")) == ("no_room", 4404)


def test_a_flood_is_cut_off(player):
    def flood():
        for _ in range(5000):
            player.send("ping")
        player.until(lambda: False)

    with pytest.raises(ConnectionClosed):
        flood()
    assert closed_with(player) == ("too_fast", 4429)


def test_a_player_who_was_cut_off_waits_before_any_more(monkeypatch):
    now = 0
    monkeypatch.setattr(allowances, "time", SimpleNamespace(monotonic=lambda: now))
    bucket = allowances.LocalAllowance(uses=200, seconds=5)
    bucket.shut_for(3)
    now = 3
    assert not bucket.take()
    now = 4
    assert bucket.take(40)


def test_a_new_socket_brings_no_new_allowance():
    assert limits.messages_of(1) is limits.messages_of(1) is not limits.messages_of(2)


def test_one_players_burst_shares_each_batch_and_keeps_its_order():
    burst, others = (
        [SocketRequest(1, 7) for _ in range(100)],
        [SocketRequest(2, 8), SocketRequest(3)],
    )
    now, later = fair_batch(burst + others)
    assert (now, later) == (burst[:2] + others, burst[2:])


def test_reconnecting_without_a_pause_is_refused(player):
    for _ in range(10 * limits.SOCKETS_OF_A_SESSION.per_player):
        if (
            player.dial(player.code)
            .until(lambda: player.state or player.answers.get(None))
            .get("code")
        ):
            break
    assert closed_with(player) == ("too_fast", 4429)


def test_a_huge_frame_is_dropped_unread(player):
    def send():
        player.socket.send("a" * 1_000_000)
        player.until(lambda: False)

    with pytest.raises(ConnectionClosed):
        send()
    assert player.connect().state


def test_a_player_has_a_bounded_number_of_sockets(site, bot, player):
    tabs = [bot(site) for _ in range(MAX_SOCKETS_A_PLAYER)]
    for tab in tabs:
        tab.jar._cookies = player.jar._cookies
    for tab in tabs[1:]:
        tab.connect(player.code)
    assert closed_with(tabs[0].dial(player.code)) == ("too_many_sockets", 4409)


def test_a_client_that_stops_reading_is_dropped(new_site, bot):
    site = new_site(SKYSCRAPERS_MESSAGES_PER_SECOND="1000000")
    player = bot(site).open(samples.sample(6), "coop")
    ids = map(str, itertools.count())

    def play_until_dropped():
        for kind in ("fill_notes", "reset") * 50:
            player.send(kind, id=next(ids), board=1, seen=player.board["seq"])
        player.move("check")
        return "stopped reading" in site.log

    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as deaf:
        deaf.sendall(
            f"GET /ws/v1/g/{player.code}/ HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\n"
            f"Origin: {site.url}\r\nCookie: sessionid={player.cookies['sessionid']}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert b" 101 " in deaf.recv(64)
        wait_for(play_until_dropped, 120)
        with pytest.raises(ConnectionResetError):
            list(iter(lambda: deaf.recv(1 << 20), b""))
    assert player.move("undo")["type"] == "edited"


def test_a_body_past_the_limit_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as client:
        client.sendall(
            b"POST /open/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_every_refusal_has_a_sentence_and_is_documented():
    page = (ROOT / "docs/protocol.md").read_text("utf-8")
    assert set(MESSAGES) == set(Reason)
    assert [why for why in Reason if f"`{why}`" not in page] == []
    assert [code for code in CLOSE_CODES.values() if f"| {code} |" not in page] == []
