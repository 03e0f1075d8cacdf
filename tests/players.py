"""Players who use the site through Django's test client, on a clock that the test turns."""

import itertools
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from play import rooms
from play.game import commands
from play.game.values import Hint
from play.models import Room, Seat, clock
from play.rooms.store import Request, Store
from puzzles.library import dailies
from puzzles.models import Daily
from tests import samples

PASSWORD = "correct horse 9"
HOSTILE = "<img src=x onerror=a()>"
_ids = itertools.count(1)


class Time:
    """Stops both of the server's clocks, at the start of today."""

    def __init__(self, monkeypatch):
        self.now = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        monkeypatch.setattr(clock, "now", lambda: round(self.now.timestamp() * 1000))

    def skip(self, **span):
        self.now += timedelta(**span)


class Player(Client):
    def __init__(self, time=None, **defaults):
        super().__init__(**defaults)
        self.time = time

    @property
    def user(self):
        return get_user(self)

    def sign_up(self, name, password=PASSWORD, **more):
        fields = {"username": name, "password1": password, "password2": password}
        return self.post("/accounts/signup/", fields | more)

    def sign_in(self, name, password=PASSWORD, **options):
        return self.post("/accounts/login/", {"login": name, "password": password}, **options)

    def named(self, name):
        assert self.sign_up(name).status_code == 302
        return self

    def start_daily(self, slot="mini", day=None):
        if day is None and not Daily.objects.filter(day=dailies.today(), slot=slot):
            samples.stored()
        return _room(self.post(f"/daily/{day or dailies.today()}/{slot}/start/"))

    def deal(self, mode="solo"):
        samples.stored()
        kind = {"variant": "skyscrapers", "size": 4, "level": "easy"}
        return _room(self.post("/", {"mode": mode, **kind}))

    def open(self, made, mode="solo"):
        return _room(self.post("/open/", {"puzzle": samples.text_of(made), "mode": mode}))

    def join(self, room):
        assert self.get(room.get_absolute_url()).status_code == 200
        return self.act(room, commands.Join)

    def act(self, room, command, *args, **fields):
        if issubclass(command, commands.Move):
            fields |= self._on_board(room)
        rooms.act(room, self.user, command(*args, id=f"p{next(_ids)}", **fields))
        return room

    def _on_board(self, room):
        seat = Seat.objects.filter(game__room=room, member__user=self.user).last()
        return {"board": seat.board.stream, "seen": 10_000}

    def solve(self, room, seconds=2, cells=None):
        """Fill the board at a person's uneven pace, or only its first few cells."""
        puzzle = room.games.last().puzzle
        blanks = [pair for pair in enumerate(puzzle.solution_grid) if puzzle.givens[pair[0]] == "0"]
        store, user_id, on_board = Store(), self.user.pk, self._on_board(room)
        for (cell, height), share in zip(blanks[:cells], itertools.cycle([0.5, 1.5])):
            self.time.skip(seconds=seconds * share)
            move = commands.Set(cell, height, id=f"p{next(_ids)}", **on_board)
            store.commit([request := Request(room.pk, user_id, move)])
            assert not request.refusal
        return room

    def hint(self, room):
        hint = Hint("step", None, "Look here.", (), (), ())
        return self.act(room, commands.ShowHint, hint=hint, made_for=())


@pytest.fixture
def time(monkeypatch):
    return Time(monkeypatch)


@pytest.fixture
def player(db, time, settings):
    """`player()`: a new visitor, on a site whose one daily, "mini", is a 4×4."""
    settings.DAILY_LINEUP = "mini:skyscrapers:4:easy"
    return lambda **defaults: Player(time, **defaults)


def _room(response):
    assert response.status_code == 302, response.text
    return Room.objects.get(code=response.url.split("/")[2])
