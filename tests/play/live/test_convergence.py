"""Random players edit, undo, drop, resend and rejoin. Nothing is lost, doubled or divergent."""

import random
from functools import partial

import msgspec
import pytest

from play.game.fold import fold
from play.models import Event, Room
from play.rooms import log
from tests import samples


def random_move(rng):
    cell, height = rng.randrange(8), rng.randint(1, 5)  # few cells, so that players collide
    cells, on = ",".join(map(str, rng.sample(range(8), 3))), rng.random() < 0.7
    return rng.choices(
        [
            {"kind": "set", "cell": cell, "height": height},
            {"kind": "set", "cell": cell, "height": 0},
            {"kind": "note", "cell": cell, "height": height, "on": on},
            *({"kind": kind} for kind in ("undo", "redo", "fill_notes", "reset", "rewind")),
            {"kind": "mark", "cells": cells, "height": height, "on": on, "corner": height > 2},
            {"kind": "colour", "cells": cells, "colour": height},
            {"kind": "erase", "cells": cells},
            *({"kind": kind} for kind in ("try", "keep", "discard")),
        ],
        [8, 2, 5, 4, 2, 1, 1, 1, 4, 2, 1, 3, 1, 2],
    )[0]


class Player:
    """A bot with an outbox, which goes on moving while it is offline."""

    def __init__(self, bot):
        self.bot, self.made = bot, []

    def move(self, rng):
        board = {"board": self.bot.board["stream"], "seen": self.bot.board["seq"]}
        self.made.append({**random_move(rng), **board, "id": f"m{len(self.made)}"})
        self.send(self.made[-1:])

    def send(self, moves):
        for move in moves if self.bot.socket else ():
            self.bot.send(**move)

    def unanswered(self):
        return [move for move in self.made if move["id"] not in self.bot.answers]

    def rejoin(self):
        self.bot.connect()
        self.send(self.unanswered())


@pytest.mark.parametrize("over_http", [False, True], ids=["websocket", "http"])
def test_every_client_equals_the_stored_board_and_the_replayed_log(new_site, bot, over_http):
    site = new_site(SKYSCRAPERS_MESSAGES_PER_SECOND="1000")  # they play a long game in a second
    for seed in range(3):
        play_and_compare(site, partial(bot, over_http=over_http), random.Random(seed))


def play_and_compare(site, bot, rng):
    host = bot(site).open(samples.sample(5, "hard"), "coop")
    players = [Player(host), *(Player(bot(site).join(host.code)) for _ in range(3))]

    for _ in range(300):
        player, roll = rng.choice(players), rng.random()
        if roll < 0.7:
            player.move(rng)
        elif roll < 0.76:
            player.bot.close()  # with answers still unread
        elif roll < 0.84:
            player.rejoin()
        elif roll < 0.9:
            player.send(player.made[-3:])
        elif player.bot.socket:
            player.bot.drain()
    for player in players:
        player.rejoin()
        player.bot.until(lambda player=player: not player.unanswered())

    room = Room.objects.get(code=host.code)
    (stored,) = log.load(room.pk)[0].game.boards.values()
    assert stored == fold(log.read(room.pk)).game.boards[1]
    for player in players:
        client = player.bot
        client.until(lambda client=client: client.board["seq"] == stored.seq)
        assert client.board["cells"] == [list(content) for content in stored.cells]
        for part in ("markup", "trials"):
            assert client.board[part] == msgspec.json.decode(
                msgspec.json.encode(getattr(stored, part))
            )
        allowed = [m["id"] for m in player.made if m["kind"] != "reset" or client is host]
        logged = Event.objects.filter(room=room, seat=client.seat, stream=1).order_by("seq")
        assert [event.command for event in logged] == allowed
