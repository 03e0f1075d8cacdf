"""The browser draws a move before the server answers, so the two must agree on every move."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import msgspec
import pytest

from play.game import commands as c
from play.game import events as e
from play.game import view
from play.game.decide import open_room, perform
from play.game.modes import Mode
from play.game.trials import MAX_TRIALS
from play.game.values import Deal, Hint
from puzzles.engine import Generated, Level, Puzzle, Rating
from puzzles.engine.hints import next_hint
from puzzles.engine.rules import clues_of
from puzzles.engine.ruleset import ruleset
from tests import samples

NODE = shutil.which("node")
FORESEEN = ("cells", "hints", "hint", "undo", "redo")
FORESEEN += ("markup", "trials", "undo_extras", "redo_extras")
NAMES = {1: "Browser", 2: "Partner"}


def random_move(rng, made, board, seat):
    """A move for the browser's seat, 1, or for its partner's."""
    puzzle, stamp = made.puzzle, {"id": None, "board": 1, "seen": board.seq}
    cell, _ = rng.choice(samples.blanks(made))
    height, on = rng.choice(puzzle.rules.symbols), rng.random() < 0.7
    slot = rng.choice([slot for slot, clue in enumerate(puzzle.clues) if clue])
    if rng.random() < 0.1:
        if board.hint:
            return c.ApplyHint(on, **stamp)
        found = next_hint(
            puzzle, made.solution, board.heights, [cell.notes for cell in board.cells]
        )
        hint = Hint(found.kind, None, "", found.cells, found.slots, found.edits)
        return c.ShowHint(hint, tuple(board.cells), **stamp)
    near = [cell, *rng.sample(puzzle.geometry.peers[cell], rng.randrange(5))]
    cells, trials = ",".join(map(str, near)), len(board.trials.get(seat, ()))
    weights = {
        c.Mark(cells, height, on, **stamp): 2,
        c.Mark(cells, height, on, corner=True, **stamp): 4,
        c.Colour(cells, rng.randrange(4), **stamp): 2,
        c.Erase(cells, on, **stamp): 1,
        c.Try(**stamp): 2.5 * (trials < MAX_TRIALS),
        c.Keep(**stamp): 1,
        c.Discard(**stamp): 1.5,
        c.Set(cell, height, on, **stamp): 6,
        c.Set(cell, 0, **stamp): 2,
        c.Note(cell, height, on, **stamp): 6,
        c.Undo(**stamp): 5,
        c.Redo(**stamp): 4,
        c.FillNotes(**stamp): 1,
        c.Tick(slot, on, **stamp): 1,
        c.Rewind(**stamp): 0.3,
        c.Reset(**stamp): 0.3 * (seat == 1),
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def with_two_parks():
    """The two tallest heights of a square become parks, and a third of the cells are given."""
    solution = tuple(min(height, 4) for height in samples.sample(5).solution)
    rules = ruleset(5, parks=2)
    givens = [height * (cell % 3 == 0) for cell, height in enumerate(solution)]
    puzzle = Puzzle.of(rules, clues_of(solution, rules), givens)
    return Generated(puzzle, solution, Rating(Level.EASY, 0, ()))


@pytest.mark.skipif(NODE is None, reason="Node is not installed")
@pytest.mark.parametrize(
    ("size", "variant"), [(5, "skyscrapers"), (6, "sudoku"), (5, "diagonal"), (5, "two parks")]
)
def test_the_browser_foresees_what_the_server_decides(size, variant):
    rng = random.Random(size)
    made = with_two_parks() if variant == "two parks" else samples.sample(size, "easy", variant)
    options = e.Options(made.puzzle.variant, size, made.rating.level)
    room, _ = open_room(e.Opened(Mode.COOP, options, Deal(1, made.puzzle, made.solution)), 0)
    for seat in NAMES:
        perform(room, seat, c.Join(id=None), 0, None)

    turns, expected = [], []
    for turn in range(690):
        seat = rng.choice([1, 1, 1, 2])
        move = random_move(rng, made, room.game.boards[1], seat)
        if turn >= 600:  # steps so large that the oldest are dropped
            seat, move = 1, (c.FillNotes, c.Reset)[turn % 2](id=None, board=1, seen=10**6)
        (record,) = perform(room, seat, move, 0, None)
        foreseeable = seat == 1 and not isinstance(move, c.ShowHint | c.Rewind)
        event = view.event(room, "", NAMES, record)
        turns.append({"move": move if foreseeable else None, "event": event})
        state = json.loads(msgspec.json.encode(view.state(room, "", NAMES, 1, now=0)))
        expected.append(state["board"])

    script = msgspec.json.encode({"puzzle": state["game"]["puzzle"], "turns": turns})
    replay = [NODE, Path(__file__).with_name("replay.js")]
    boards = json.loads(
        subprocess.run(replay, input=script, stdout=subprocess.PIPE, check=True).stdout
    )
    for turn, board, stored in zip(turns, boards, expected, strict=True):
        assert sorted(board["ticks"]) == stored["ticks"], turn
        assert [board[part] for part in FORESEEN] == [stored[part] for part in FORESEEN], turn
