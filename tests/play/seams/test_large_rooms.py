"""Rooms past 100 racers, in which each socket is sent the leaders and its neighbours."""

import json
from types import SimpleNamespace

import pytest

from play import rooms
from play.game import commands as c
from play.game import field
from play.game.modes import Mode
from play.game.rounds import COUNTDOWN
from play.live import field_frames
from play.live.connection import Connection
from play.live.room_sockets import RoomSockets
from play.models.users import User
from play.rooms.store import Request, Store
from puzzles.library import stock
from tests import samples


class Hall:
    """A race room with the hub's part played by hand. `frames` are by seat, since it last acted."""

    def __init__(self, time, racers):
        self.time, self.made = time, samples.fresh(5)
        samples.stored(self.made)
        self.store, self.sockets, self.frames, self.at = Store(), RoomSockets(), {}, {}
        host = User.objects.create_guest()
        self.room = rooms.create(host, Mode.RACE, stock.DEFAULT)
        self.join(host, *(User.objects.create_guest() for _ in range(racers - 1)))

    def join(self, *users, watch=False):
        newcomers = set()
        for seat, user in enumerate(users, len(self.at) + 1):
            kept = self.frames[seat] = []
            transport = SimpleNamespace(
                send=lambda text, kept=kept: kept.append(json.loads(text)), close=id
            )
            self.at[seat] = Connection(transport, "en", "", "", user.pk, self.room.pk)
            newcomers.add(self.at[seat])
        self.sockets.connections |= newcomers
        join = c.Join(watch, id=None)
        self.commit([Request(self.room.pk, user.pk, join) for user in users], newcomers)

    def commit(self, requests, newcomers=()):
        for frames in self.frames.values():
            frames.clear()
        self.sockets.deliver(self.store.commit(requests)[self.room.pk], set(newcomers))
        assert not any(request.refusal for request in requests)

    def do(self, seat, *commands):
        self.commit([Request(self.room.pk, self.at[seat].user_id, each) for each in commands])

    def start(self):
        self.do(1, c.Start(id="start"))
        self.time.skip(milliseconds=COUNTDOWN)
        self.commit([Request(self.room.pk)])

    def fill(self, seat, count=None):
        self.time.skip(seconds=1)
        on_board = {"board": self.at[seat].stream, "seen": 0}
        blanks = samples.blanks(self.made)[:count]
        self.do(seat, *(c.Set(*pair, id=f"m{pair[0]}", **on_board) for pair in blanks))

    def next_round(self):
        self.commit([Request(self.room.pk, read_only=True)])
        self.sockets.field.look(self.store.rooms[self.room.pk], SimpleNamespace(here=[], away=[]))
        self.sockets.field.send_some(field_frames.ROUND_SECONDS)

    def listed(self, seat):
        return {member["seat"]: member for member in self.frames[seat][-1]["members"]}

    def told(self):
        return {seat for seat, frames in self.frames.items() if frames}


@pytest.fixture
def hall(db, time):
    return Hall(time, 101)


def test_a_room_of_a_hundred_racers_is_sent_whole_until_one_more_comes(db, time):
    hall = Hall(time, 100)
    assert len(hall.listed(50)) == 100
    assert "field" not in hall.frames[50][-1]
    hall.join(User.objects.create_guest(), watch=True)
    assert hall.frames[50][-1]["events"][0]["type"] == "joined"

    hall.do(101, c.Role(True, id="in"))
    assert hall.frames[50][-1]["field"]["counts"]["players"] == 101
    assert len(hall.listed(50)) == field.LEADERS + 2
    hall.do(101, c.Role(False, id="out"))
    assert len(hall.listed(50)) == 101


def test_each_racer_has_the_leaders_and_their_neighbours_and_the_host_has_more(hall):
    hall.start()
    assert all(frames[-1]["game"]["puzzle"] for frames in hall.frames.values())
    for seat in range(20, 36):
        hall.fill(seat, 36 - seat)
    hall.fill(70)
    hall.next_round()
    assert set(hall.listed(30)) == {1, 70, 20, 21, 22, 23, 28, 29, 30, 31, 32}
    (frame,) = hall.frames[30]
    assert (frame["field"]["positions"]["30"], frame["progress"]["29"]) == (12, 7)
    counts = frame["field"]["counts"]
    assert (counts["racers"], counts["finished"], sum(counts["bands"])) == (101, 1, 100)
    assert len(hall.listed(1)) == field.LEADERS_FOR_WATCHERS


def test_a_finish_is_sent_at_once_to_its_racer_alone(hall):
    hall.start()
    for place, seat in enumerate([70, 40], 1):
        hall.fill(seat)
        assert hall.told() == {seat}
        assert hall.listed(seat)[seat]["result"]["place"] == place
    hall.sockets.field.find(hall.at[40], "a")
    hall.sockets.field.send_some(field_frames.ROUND_SECONDS)
    assert hall.frames[40][-1]["type"] == "state"  # and no older look undoes it


def test_a_kick_moves_places_up_and_the_host_can_undo_it(hall):
    hall.start()
    hall.fill(70)
    hall.fill(40)
    hall.do(1, c.Kick(70, id="kick"))
    assert hall.frames[70][-1]["code"] == "kicked"
    hall.next_round()
    assert hall.listed(40)[40]["result"]["place"] == 1
    assert hall.listed(1)[70]["kicked"]
    assert 70 not in hall.listed(40)


def test_chat_comes_once_with_its_author(hall):
    hall.do(60, c.Say("Good luck", id="say"))
    assert hall.frames[60][-1]["chat"][0]["text"] == "Good luck"
    hall.next_round()
    assert (hall.frames[9][-1]["chat"][0]["seat"], 60 in hall.listed(9)) == (60, True)
    hall.next_round()
    assert "chat" not in hall.frames[9][-1]


def test_anyone_can_be_found_by_a_part_of_their_name(hall):
    hall.do(33, c.Rename("Zq Ümit", id="name"))
    hall.sockets.field.find(hall.at[9], "zq ü")
    hall.next_round()
    assert hall.frames[9][-1]["field"]["found"] == [33]
    assert hall.listed(9)[33]["name"] == "Zq Ümit"


def test_the_results_have_the_winners_and_ones_own_place(hall):
    hall.start()
    for seat in range(50, 60):
        hall.fill(seat)
    hall.do(1, c.Stop(id="stop"))
    assert {50, 54, 57, 58, 59} <= hall.listed(59).keys()
    standings = hall.frames[59][-1]["standings"]["series"]
    assert [each["place"] for each in standings] == [1, 2, 3, 4, 5, 10]
