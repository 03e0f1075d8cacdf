"""A room played without a server. Every command also proves that the log replays to the state."""

import itertools

import msgspec
import pytest

from play.game import commands as c
from play.game.decide import open_room, perform, settle
from play.game.events import Opened, Options
from play.game.fold import fold
from play.game.modes import Mode
from play.game.refusal import Refusal
from play.game.rounds import COUNTDOWN
from play.game.state import Room
from play.game.values import Deal
from puzzles.engine.puzzle import Level
from tests import samples


class Table:
    def __init__(self, mode, players=1, made=None, quick=False, daily=False):
        self.made = made = made or samples.sample(5, "hard")
        self.next = Deal(1, made.puzzle, made.solution, Level.HARD, dealt=True, daily=daily)
        self.now, self.absent, self.recorded = 1_000_000, set(), None
        self._ids = itertools.count()
        options = Options(made.puzzle.variant, made.puzzle.size, Level.HARD)
        first = None if Mode(mode).rules.many_boards else self.next
        self.room, record = open_room(Opened(Mode(mode), options, first, quick), self.now)
        self.log = [record]
        for _ in range(players):
            self.join()

    # The world

    def present(self):
        return set(self.room.members) - self.absent

    def deal(self, seats):
        return self.next

    def recording(self, seat):
        return self.recorded and (self.next, self.recorded)

    # Playing

    def do(self, seat, kind, /, **fields):
        fields["id"] = str(next(self._ids)) if kind is not c.ReplaceHost else None
        if issubclass(kind, c.Move):
            game = self.room.game
            stream = game.seats.get(seat, 0) if game else 0
            fields = {"board": stream, "seen": game.boards[stream].seq if stream else 0} | fields
        before = msgspec.json.encode(self.room)
        try:
            records = perform(self.room, seat, kind(**fields), self.now, self)
        except Refusal:
            assert msgspec.json.encode(self.room) == before
            raise
        self.log += records
        assert fold(records, msgspec.json.decode(before, type=Room)) == self.room
        return records[0].event if records else None

    def refused(self, seat, kind, /, **fields):
        with pytest.raises(Refusal) as caught:
            self.do(seat, kind, **fields)
        return caught.value.reason

    def join(self, watch=False):
        seat = len(self.room.members) + 1
        self.do(seat, c.Join, watch=watch)
        return seat

    def wait(self, milliseconds):
        self.now += milliseconds
        self.log += settle(self.room, self.now, self)

    def start(self):
        self.do(self.room.host, c.Start)
        self.wait(COUNTDOWN)
        return self

    def set(self, seat, cell, height, **fields):
        return self.do(seat, c.Set, cell=cell, height=height, **fields)

    def solve(self, seat, **fields):
        for cell, height in samples.blanks(self.made):
            self.set(seat, cell, height, **fields)

    def board(self, seat=1):
        return self.room.game.boards[self.room.game.seats[seat]]
