"""Random players edit, undo, drop, resend and rejoin. Nothing is lost, doubled or divergent."""

import random

import msgspec
import pytest

from play.game.fold import fold
from play.models import Event, Room
from play.rooms import log
from tests import samples
from tests.play.classroom.kit import latest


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
        host = bot(site, over_http=over_http).open(samples.sample(5, "hard"), "coop")
        others = (bot(site, over_http=over_http).join(host.code) for _ in range(3))
        play_and_compare(host, [Player(each) for each in (host, *others)], random.Random(seed))


@pytest.mark.parametrize("mode", ["practice", "teams"])
def test_a_class_converges_and_its_live_view_equals_the_stored_boards(new_site, bot, mode):
    site = new_site(SKYSCRAPERS_MESSAGES_PER_SECOND="1000")
    host = bot(site).open(samples.fresh(5, "hard"), mode)
    players = [Player(bot(site).join(host.code)) for _ in range(2)]
    host.send("follow_boards")
    host.ask("watch_boards", on=True)
    host.ask("start")
    players += [Player(bot(site).join(host.code)) for _ in range(2)]  # who come late
    for player in players:
        player.bot.until_phase("playing")

    stored = play_and_compare(host, players, random.Random(mode))
    assert len(stored) == {"practice": 4, "teams": 2}[mode]
    cells = {stream: [list(cell) for cell in board.cells] for stream, board in stored.items()}
    host.until(lambda: {b["stream"]: b["cells"] for b in latest(host).values()} == cells)


def play_and_compare(host, players, rng):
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
    boards, rules = log.load(room.pk)[0].game.boards, room.rules
    assert boards == fold(log.read(room.pk)).game.boards
    for player in players:
        client, stream = player.bot, player.bot.board["stream"]
        stored = boards[stream]
        client.until(lambda client=client, stored=stored: client.board["seq"] == stored.seq)
        assert client.board["cells"] == [list(content) for content in stored.cells]
        for part in ("markup", "trials"):
            assert client.board[part] == msgspec.json.decode(
                msgspec.json.encode(getattr(stored, part))
            )
        barred = {"reset": rules.team and client is not host, "rewind": not rules.hints}
        allowed = [move["id"] for move in player.made if not barred.get(move["kind"])]
        logged = Event.objects.filter(room=room, seat=client.seat, stream=stream).order_by("seq")
        assert [event.command for event in logged] == allowed
    return boards
