"""Solves at a human pace, and finished games that hold them, made without waiting."""

from contextlib import contextmanager
from itertools import count
from random import Random
from typing import NamedTuple
from unittest import mock

from play import rooms
from play.game import commands as c
from play.game.modes import Mode
from play.game.rounds import COUNTDOWN
from play.models import Game, clock
from play.models.users import User
from play.rooms.deals import deal_of
from play.rooms.store import Request, Store
from puzzles.engine import next_placement
from puzzles.models import Puzzle
from tests import samples

_ids = count(1)


class Entry(NamedTuple):
    time: int
    cell: int
    height: int


def logical_order(made, grid=None):
    """Each blank with its height and the steps that lead to it, as hints would give them."""
    grid = list(grid or made.puzzle.givens)
    while not all(grid):
        steps = next_placement(made.puzzle, grid)
        for index, (cell, height) in enumerate(steps[-1].placements):
            yield cell, height, () if index else steps
            grid[cell] = height


def steady(made, gap=4_000, delays=()):
    """A height every `gap` ms in a logical order. `delays` adds time before the nth, from 0."""
    now, entries = 0, []
    for index, (cell, height, _) in enumerate(logical_order(made)):
        now += gap + dict(delays).get(index, 0)
        entries.append(Entry(now, cell, height))
    return entries


def human(made, seed, slips=0.1):
    """Someone who takes longer over longer and harder reasoning, and sometimes goes wrong."""
    rng = Random(seed)
    speed, now, entries = rng.uniform(0.7, 1.6), 5_000, []
    grid, heights = list(made.puzzle.givens), set(range(1, made.puzzle.size + 1))
    for cell, height, steps in logical_order(made):
        work = sum(1.5 * 3**step.technique.level.rank for step in steps)
        now += round(speed * 1000 * (0.8 + work * rng.lognormvariate(0, 0.6)))
        plausible = heights - {height, *(grid[peer] for peer in made.puzzle.geometry.peers[cell])}
        if plausible and rng.random() < slips:
            entries.append(Entry(now, cell, min(plausible)))
            now += rng.randrange(1_000, 40_000)
        entries.append(Entry(now, cell, height))
        grid[cell] = height
    return entries


class Table:
    """A room in the test's database, on a clock that the test winds."""

    def __init__(self, made, mode="solo", users=None, players=1):
        self.made, self.mode = made, Mode(mode)
        self.users = users or [User.objects.create_guest() for _ in range(players)]
        self.puzzle = samples.stored(made, Puzzle.Status.UNLISTED)
        self._store, self._zero = Store(), clock.now()
        with self._at(0):
            self.room = rooms.create(self.users[0], self.mode, deal_of(self.puzzle))
        for index in range(1, len(self.users)):
            self.do(0, c.Join, by=index)
        if self.mode is Mode.RACE:
            self.do(0, c.Start)
            self._zero += COUNTDOWN

    @property
    def url(self):
        return f"/g/{self.room.code}/1/"

    @property
    def game(self):
        return Game.objects.get(room=self.room, number=1)

    def do(self, time, kind, by=0, **fields):
        if issubclass(kind, c.Move):
            fields = {"board": by + 1 if self.mode is Mode.RACE else 1, "seen": 10**6, **fields}
        with self._at(time):
            request = Request(self.room.pk, self.users[by].pk, kind(id=f"t{next(_ids)}", **fields))
            self._store.commit([request])
        assert not request.refusal, request.refusal.reason
        return self

    def enter(self, *solves):
        """One list of entries for each player."""
        moves = [(*entry, by) for by, entries in enumerate(solves) for entry in entries]
        for time, cell, height, by in sorted(moves, key=lambda move: move[0]):
            self.do(time, c.Set, by, cell=cell, height=height)
        return self

    @contextmanager
    def _at(self, time):
        with mock.patch.object(clock, "now", return_value=self._zero + time):
            yield
