"""A hint is stored as data, and each reader gets it in their own language."""

import json
from types import SimpleNamespace

import msgspec
import pytest
from django.utils import translation

from play import rooms
from play.game import commands, hints
from play.game.modes import Mode
from play.game.values import Hint
from play.live.connection import Connection
from play.live.room_sockets import RoomSockets
from play.models.users import User
from play.rooms.deals import deal_of
from play.rooms.store import Request, Store
from puzzles.engine import next_hint
from tests import samples


@pytest.fixture
def marked_by_language(monkeypatch):
    """Every sentence ends with the language that it was asked for in."""
    monkeypatch.setattr(
        translation, "gettext", lambda text: f"{text}<{translation.get_language()}>"
    )


@pytest.mark.django_db
def test_partners_read_one_hint_in_two_languages(marked_by_language):
    made, user = samples.sample(), User.objects.create_guest()
    room = rooms.create(user, Mode.COOP, deal_of(samples.stored(made)))
    store, sockets, received = Store(), RoomSockets(), {"fr": [], "de": []}

    def deliver(command, newcomers=()):
        update = store.commit([Request(room.pk, user.pk, command)])[room.pk]
        sockets.deliver(update, set(newcomers))
        return update.room.state.game.boards[1]

    for language, frames in received.items():
        transport = SimpleNamespace(send=lambda text, kept=frames: kept.append(json.loads(text)))
        sockets.connections.add(Connection(transport, language, "", "", user.pk))
    board = deliver(None, sockets.connections)
    hint = hints.to_store(
        made.puzzle, next_hint(made.puzzle, made.solution, board.heights, [0] * 16)
    )
    deliver(commands.ShowHint(hint, tuple(board.cells), id="h", board=1, seen=0))
    store.rooms.clear()  # so that the next state is made from the log
    deliver(None)

    for language, (_, events, state) in received.items():
        shown = events["events"][0]["hint"]
        assert shown == state["board"]["hint"]
        assert shown["text"].endswith(f"<{language}>")
        assert shown["stages"]["look"]["text"].endswith(f"<{language}>")


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_every_hint_of_a_solve_survives_storage(level):
    made = samples.sample(5, level)
    grid, notes = list(made.puzzle.givens), [0] * 25
    while found := next_hint(made.puzzle, made.solution, grid, notes):
        stored = hints.to_store(made.puzzle, found)
        read_back = msgspec.json.decode(msgspec.json.encode(stored), type=Hint)
        assert read_back == stored
        assert hints.worded(made.puzzle, read_back).text == stored.text
        for cell, height, marks in found.edits:
            grid[cell], notes[cell] = height, marks


def test_a_hint_that_an_earlier_release_stored_keeps_its_text():
    old = Hint("step", "naked-single", "Only 3 fits.", (0,), (), ((0, 3, 0),))
    shown = hints.worded(samples.sample().puzzle, old)
    assert (shown.text, shown.stages) == ("Only 3 fits.", None)
