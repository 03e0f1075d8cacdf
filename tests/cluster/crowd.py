"""Steady play that outlasts faults: a co-op game and a rated race, spread over the processes."""

import contextlib
import itertools
import random
import threading
import time

from django.db import connection
from websockets.exceptions import WebSocketException

from play.game.fold import fold
from play.models import Event, RatingChange, Room, Solve
from play.ranking import updates
from play.rooms import log
from puzzles.models import Puzzle
from tests import samples
from tests.bots import Bot
from tests.sites import wait_for

MOVES_A_SECOND = 8


class Steady(threading.Thread):
    """A client as docs/protocol.md asks: it keeps each move until answered, and reconnects."""

    def __init__(self, bot, sites):
        super().__init__(daemon=True)
        self.bot, self._sites = bot, itertools.cycle(sites)
        self.made, self.failure = [], None
        self.moving = self.running = True
        self._rng, self._sent = random.Random(bot.seat), 0
        self._stream, self._seen = bot.board["stream"], 0
        givens = bot.state["game"]["puzzle"]["givens"]
        self._cells = [cell for cell, given in enumerate(givens) if not given][:5]

    def move(self, cell, height):
        self.made.append({"id": f"m{len(self.made)}", "cell": cell, "height": height})

    @property
    def answered(self):
        return sum(move["id"] in self.bot.answers for move in self.made)

    @property
    def told_of_storage(self):
        return [frame["ok"] for frame in self.bot.frames if frame["type"] == "storage"]

    def run(self):
        try:
            while self.running:
                if self.moving and len(self.made) - self.answered < 100:
                    self.move(self._rng.choice(self._cells), self._rng.randint(0, 4))
                try:
                    self._exchange(time.monotonic() + 1 / MOVES_A_SECOND)
                except (WebSocketException, OSError):
                    self._read_the_rest()
                    self.bot.close()
                    time.sleep(0.2)
        except Exception as error:
            self.failure = error
        self.bot.close()

    def _read_the_rest(self):
        """A send can fail while the frames that say why are still unread."""
        with contextlib.suppress(WebSocketException, OSError):
            while self.bot.socket:
                self.bot.read(2)

    def _exchange(self, until):
        bot = self.bot
        if not bot.socket:
            bot.site, self._sent = next(self._sites), 0
            bot.dial(bot.code)
        for move in self.made[self._sent :]:
            self._sent += 1
            if move["id"] not in bot.answers:
                bot.send("set", board=self._stream, seen=self._seen, **move)
        with contextlib.suppress(TimeoutError):
            while (left := until - time.monotonic()) > 0:
                bot.read(left)
        if bot.state:
            self._seen = bot.board["seq"]


def _over_http(bot, sites):
    """With no sticky sessions: its requests go to each process in turn."""
    bot.over_http, bot.other_sites = True, sites
    return bot


class Crowd:
    """Each game has players on both transports."""

    def __init__(self, sites):
        self.sites = sites
        Puzzle.objects.filter(status=Puzzle.Status.STOCK).delete()  # a worker may have made some
        self.race_puzzle = samples.fresh()
        samples.stored(self.race_puzzle)
        first, last = sites[0], sites[-1]
        host = Bot(first).open(samples.sample(5, "hard"), "coop")
        team = [host, Bot(last).join(host.code), Bot(first).join(host.code)]
        team.append(_over_http(Bot(first), sites).join(host.code))
        host = Bot(first).sign_in("ada").deal("race")
        racers = [host, _over_http(Bot(last), sites).sign_in("grace").join(host.code)]
        host.ask("start")
        for racer in racers:
            racer.until_phase("playing")
        self.team = [Steady(bot, sites) for bot in team]
        self.racers = [Steady(bot, sites) for bot in racers]
        self.players = self.team + self.racers
        for player in self.players:
            player.start()
        self.plays_on()

    def plays_on(self):
        """Wait until everyone has had moves answered that they make from now on."""
        goals = {player: len(player.made) + 3 for player in self.players if player.moving}
        self.wait(lambda: all(player.answered >= goal for player, goal in goals.items()), "moves")

    def wait(self, condition, what, seconds=90):
        wait_for(lambda: any(p.failure for p in self.players) or condition(), seconds, what)
        assert [player.failure for player in self.players if player.failure] == []

    def rest(self, players):
        for player in players:
            player.moving = False
        time.sleep(2 / MOVES_A_SECOND)  # a move may be in the making
        self.wait(lambda: all(p.answered == len(p.made) for p in players), "every answer")

    def finish(self, racer):
        """Enter the solution, without waiting for the answers."""
        self.rest([racer])
        for cell, height in samples.blanks(self.race_puzzle):
            racer.move(cell, height)

    def verify(self, after_outage=False):
        """End the race, and prove that nothing was lost, doubled or left behind."""
        self.plays_on()
        for racer in self.racers:
            if racer.moving:
                self.finish(racer)
            self.rest([racer])
        self.rest(self.team)
        connection.close()  # the fault may have broken it
        for player in self.players:
            self._verify(player)

        solves = Solve.objects.filter(mode="race").order_by("place")
        assert [(solve.user.username, solve.place) for solve in solves] == [
            ("ada", 1),
            ("grace", 2),
        ]
        assert Event.objects.filter(data__contains='"ended"').count() == 1
        updates.catch_up_fully()
        for held in solves.filter(status=Solve.Status.HELD):  # bots are quick
            updates.decide(held, Solve.Status.COUNTED)
        updates.catch_up_fully()
        changes = RatingChange.objects.values_list("user__username", "number")
        # An outage of a second or two may go unnoticed, but none is ever imagined.
        (interrupted,) = {solve.interrupted for solve in solves}
        assert after_outage or not interrupted
        assert sorted(changes) == ([] if interrupted else [("ada", 1), ("grace", 1)])
        for site in self.sites:
            assert "Traceback" not in site.log, site.log

    def _verify(self, player):
        bot = player.bot
        assert [
            answer for answer in bot.answers.values() if answer["type"] == "error" and answer["id"]
        ] == []
        room = Room.objects.get(code=bot.code)
        stored = log.load(room.pk)[0]
        assert stored == fold(log.read(room.pk))
        self.wait(lambda: bot.state and bot.state["seq"] == stored.seq, "the room's events")
        board = stored.game.boards[bot.board["stream"]]
        self.wait(lambda: bot.board["seq"] == board.seq, "the board's events")
        assert bot.board["cells"] == [list(content) for content in board.cells]
        moves = Event.objects.filter(room=room, seat=bot.seat, stream__gt=0).order_by("seq")
        assert [event.command for event in moves] == [move["id"] for move in player.made]

    def leave(self):
        for player in self.players:
            player.running = False
        for player in self.players:
            player.join(35)
