"""Moves over real sockets."""

import time

import pytest

from play.live.answers import SECONDS_BETWEEN_HINTS
from play.models import Event, Room, Snapshot, Solve
from play.rooms import log
from tests import samples


@pytest.fixture
def pair(site, bot):
    made = samples.sample(5, "hard")
    host = bot(site).open(made, "coop")
    return made, host, bot(site).join(host.code)


def test_two_players_finish_and_each_gets_a_solve(pair):
    made, host, partner = pair
    todo = samples.blanks(made)
    host.fill(todo[:10])
    partner.until(lambda: partner.heights == host.heights)
    partner.fill(todo[10:])
    host.until_phase("over")

    assert host.heights == made.solution
    assert [member["result"]["cells"] for member in host.state["members"]] == [10, 15]
    solves = Solve.objects.filter(game__room__code=host.code)
    assert {solve.time for solve in solves} == {host.me["result"]["time"]}
    assert len({solve.user_id for solve in solves}) == 2


def test_a_full_but_wrong_board_is_not_solved(pair):
    made, host, _ = pair
    host.fill((cell, height % 5 + 1) for cell, height in samples.blanks(made))

    faults = host.move("check")["faults"]

    assert host.state["game"]["phase"] == "playing"
    assert {fault["kind"] for fault in faults} == {"clue"}
    assert " wants " in faults[0]["text"]


def test_a_move_is_in_the_database_when_it_is_answered(pair):
    _, host, _ = pair
    event = host.move("set", cell=3, height=2)
    stored = Event.objects.get(room__code=host.code, command=event["id"])
    assert (stored.stream, stored.seq) == (host.board["stream"], event["seq"])


def test_a_resend_is_applied_once_even_on_a_new_socket(pair):
    _, host, _ = pair
    host.fill([(0, 1), (1, 2)])
    host.move("undo", id="once")

    assert host.move("undo", id="once")["type"] == "ack"
    assert host.connect().move("undo", id="once")["type"] == "ack"
    assert host.connect().heights[:2] == (1, 0)
    assert host.board["last"] == "once"


def test_two_seats_may_use_the_same_id(pair):
    _, host, partner = pair
    host.move("set", cell=0, height=1, id="1")
    partner.move("set", cell=1, height=2, id="1")
    assert partner.heights[:2] == (1, 2)


def test_sync_gives_a_whole_state(pair):
    _, host, partner = pair
    host.fill([(4, 4)])
    partner.send("sync")
    assert partner.next_frame("state")["board"]["cells"][4] == [4, 0, host.seat]


def test_joining_reads_a_snapshot_and_agrees_with_the_whole_log(pair):
    _, host, _ = pair
    for turn in range(120):
        host.move("note", cell=turn % 25, height=turn % 4 + 1, on=turn % 3 > 0)
    room = Room.objects.get(code=host.code)

    from_snapshot, position = log.load(room.pk)
    Snapshot.objects.filter(room=room).update(shape="an older shape")

    assert position >= 100
    assert log.load(room.pk) == (from_snapshot, 0)


def test_hints_are_shared_recorded_and_finish_the_puzzle(pair):
    _, host, partner = pair
    first = host.move("hint")
    partner.until(lambda: partner.board["seq"] == first["seq"])
    assert partner.move("hint")["type"] == "ack"
    assert partner.connect().board["hint"] == first["hint"]
    assert first["hint"]["text"]

    taken = 1
    while host.move("apply_hint") and not all(host.heights):
        assert host.move("hint")["type"] == "hinted"
        taken += 1
    host.until_phase("over")

    assert {s.hints for s in Solve.objects.filter(game__room__code=host.code)} == {taken}


def test_a_sockets_hints_are_spaced_and_none_is_refused_for_it(pair):
    _, host, _ = pair
    began = time.monotonic()
    for _ in range(6):
        assert host.move("hint")["type"] == "hinted"
        host.move("apply_hint")
    assert time.monotonic() - began >= 5 * SECONDS_BETWEEN_HINTS


def test_cursors_pings_and_presence_reach_partners(pair):
    _, host, partner = pair
    host.send("cursor", cell=7)
    partner.until(lambda: partner.presence.get("cursors") == {"1": 7})
    host.send("point", slot=2)
    assert partner.next_frame("point") == {"type": "point", "seat": 1, "cell": None, "slot": 2}
    host.send("away", on=True)
    partner.until(lambda: (partner.presence["here"], partner.presence["away"]) == ([2], [1]))
    host.close()
    partner.until(lambda: (partner.presence["here"], partner.presence["away"]) == ([2], []))
