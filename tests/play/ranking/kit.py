"""Two ways to get results: play a real game on a clock of our own, or write its rows at once."""

import itertools
from datetime import timedelta

from django.utils import timezone

from play import rooms
from play.game import commands as c
from play.game.modes import Mode
from play.models import Attempt, Board, Game, Member, Room, Seat, Solve, Standing
from play.models.users import User
from play.ranking import score_counts, tables, updates
from play.rooms.deals import deal_of
from play.rooms.store import Request, Store
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.library import stock
from puzzles.models import Daily, Puzzle, Sighting
from tests import samples

KIND = stock.Kind(Variant.SKYSCRAPERS, 4, Level.EASY)
HUMAN = (900, 2300, 450, 1400, 700)  # milliseconds before each cell, over and over

_numbers = itertools.count(1)


def account(name=None, **fields):
    return User.objects.create(username=name or f"player{next(_numbers)}", **fields)


def puzzle():
    return samples.stored(samples.sample(), Puzzle.Status.UNLISTED)


def daily(day, slot="easy"):
    return Daily.objects.get_or_create(day=day, slot=slot, puzzle=puzzle())[0]


def listing(board, viewer=None):
    """Each row as (rank, names, value)."""
    updates.catch_up_fully()
    rows = tables.read(board, viewer and viewer.pk).rows
    return [(row.rank, " ".join(each.name for each in row.players), row.value) for row in rows]


def assert_counts_match_the_standings():
    for board in Standing.objects.values_list("board", flat=True).distinct():
        scores = [each.score for each in Standing.objects.filter(board=board, listed=True)]
        asked = {*scores, score_counts.SCORES}
        expected = {score: sum(other < score for other in scores) for score in asked}
        assert score_counts.better_than(board, asked) == expected, board


def solved(*players, time=30_000, mode=None, began=None, day=None, slot="easy", **fields):
    """A finished game's rows, with no events. Gives the first player's solve."""
    mode, began = mode or ("coop" if players[1:] else "solo"), began or timezone.now()
    finished, made = began + timedelta(milliseconds=time), puzzle()
    room = Room.objects.create(code=f"ROOM{next(_numbers):05}X", mode=mode, **KIND._asdict())
    game = Game.objects.create(
        room=room,
        number=1,
        puzzle=made,
        level=made.level,
        dealt=True,
        daily=bool(day),
        starts_at=began,
        ended_at=finished,
    )
    board = Board.objects.create(game=game, stream=1)
    if day:
        its = daily(day, slot)
        Attempt.objects.create(user=players[0], context=f"daily:{its.pk}", daily=its, game=game)
    facts = {"hints": 0, "paused": False, "dealt": True, "first_sight": True, **KIND._asdict()}
    facts |= {"game": game, "puzzle": made, "mode": mode, "time": time, "finished_at": finished}
    solves = []
    for number, player in enumerate(players, 1):
        member = Member.objects.create(room=room, seat=number, user=player)
        seat = Seat.objects.create(
            game=game, member=member, board=board, first_sight=True, time=time
        )
        solves.append(Solve.objects.create(seat=seat, user=player, **facts | fields))
    return solves[0]


class Clock:
    def __init__(self, now):
        self.now = now

    def __call__(self):
        return self.now


class Table:
    """A room, played through the store that the sockets use."""

    def __init__(self, clock, players, mode=Mode.SOLO, *, dealt=True, room=None):
        self.clock, self.players, self.store = clock, players, Store()
        Sighting.objects.filter(user__in=players).delete()  # so that one puzzle serves every game
        self.room = room or rooms.create(players[0], mode, deal_of(puzzle(), dealt=dealt))
        self.store.commit([Request(self.room.pk, each.pk, c.Join(id=None)) for each in players])
        if mode is Mode.RACE:
            self.do(players[0], c.Start(id=None))
            self.wait(3_000)

    @property
    def played(self):
        return self.store.rooms[self.room.pk].state.game

    @property
    def game(self):
        return self.room.games.last()

    def do(self, player, command):
        request = Request(self.room.pk, player and player.pk, command)
        self.store.commit([request])
        assert request.refusal is None, request.refusal

    def wait(self, milliseconds):
        self.clock.now += milliseconds
        self.do(None, None)

    def set(self, player, cell, height, elapsed=None):
        stream = self.played.seats[self.store.rooms[self.room.pk].seats[player.pk]]
        move = {"id": f"c{next(_numbers)}", "board": stream, "seen": 0, "elapsed": elapsed}
        return c.Set(**move, cell=cell, height=height)

    def solve(self, player, gaps=HUMAN, made=None):
        """`gaps` are between arrivals. `made` are the device's own; True means the same."""
        deal, elapsed = self.played.deal, 0
        cells = [cell for cell, given in enumerate(deal.puzzle.givens) if not given]
        own = itertools.cycle(made if isinstance(made, tuple | list) else [0])
        for cell, gap in zip(cells, itertools.cycle(gaps), strict=False):
            self.clock.now += gap
            elapsed = self.played.clock(self.clock.now) if made is True else elapsed + next(own)
            self.do(player, self.set(player, cell, deal.solution[cell], elapsed if made else None))
        return self.game.solves.get(user=player)

    def leave(self, player):
        self.do(player, c.GiveUp(id=None))
