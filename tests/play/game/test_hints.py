"""Hints, Rewind and Undo fit the board as it is now."""

from types import SimpleNamespace

import pytest

from play.game import commands as c
from play.game.values import Hint
from puzzles import formats
from puzzles.engine.hints import next_hint
from tests.play.game.table import Table

ROWS = "43125 51234 24351 12543 35412"
MADE = SimpleNamespace(
    puzzle=formats.read_one("5:/3/4///2///3/4/2//3////2///").puzzle,
    solution=tuple(map(int, ROWS.replace(" ", ""))),
)


def hint_for(table):
    heights, notes, _ = zip(*table.board().cells, strict=True)
    found = next_hint(MADE.puzzle, MADE.solution, heights, notes)
    hint = Hint(found.kind, found.technique, "", found.cells, found.slots, found.edits)
    return {"hint": hint, "made_for": tuple(table.board().cells)}


@pytest.fixture
def solo():
    """Row 1 has one blank left, and a hint says so."""
    solo = Table("solo", made=MADE)
    for cell in (0, 1, 2, 4):
        solo.set(1, cell, MADE.solution[cell])
    solo.do(1, c.Note, cell=24, height=2, on=True)
    solo.do(1, c.ShowHint, **hint_for(solo))
    assert solo.board().hint.edits == ((3, 2, 0),)
    return solo


MOVES = {
    "a wrong height": (c.Set, {"cell": 20, "height": 1}),
    "notes without the right height": (c.Note, {"cell": 20, "height": 1, "on": True}),
    "erasing a reason": (c.Set, {"cell": 0, "height": 0}),
    "widening notes": (c.Note, {"cell": 24, "height": 3, "on": True}),
    "a reset": (c.Reset, {}),
}


@pytest.mark.parametrize(("move", "fields"), MOVES.values(), ids=MOVES)
def test_what_ends_a_hint_also_refuses_one_made_before_it(solo, move, fields):
    earlier = hint_for(solo)
    assert solo.do(1, move, **fields).ends_hint
    assert solo.board().hint is None
    assert solo.refused(1, c.ShowHint, **earlier) == "board_changed"


def test_a_right_height_elsewhere_leaves_a_hint_standing(solo):
    solo.set(1, 20, MADE.solution[20])
    assert solo.board().hint


@pytest.mark.parametrize("detour", [[c.Reset, c.Undo], [c.Reset, c.Undo, c.Redo, c.Undo]])
def test_rewind_keeps_the_right_heights_through_an_undone_reset(detour):
    solo = Table("solo", made=MADE)
    for cell in range(15):
        solo.set(1, cell, MADE.solution[cell])
    solo.set(1, 15, 2)
    for move in [*detour, c.Rewind]:
        solo.do(1, move)
    assert solo.board().heights == MADE.solution[:15] + (0,) * 10


def test_undoing_a_reset_brings_back_its_ticks():
    solo = Table("solo", made=MADE)
    solo.do(1, c.Tick, slot=1, on=True)
    solo.do(1, c.Reset)
    solo.do(1, c.Tick, slot=2, on=True)
    assert solo.do(1, c.Undo).ticks == (1, 2)
    assert solo.do(1, c.Redo).ticks == (2,)
    assert solo.board().ticks == {2}
