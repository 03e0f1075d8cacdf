"""Marks on many cells, corner marks, colours and trials."""

import random

import msgspec
import pytest

from play.game import commands as c
from play.game import events as e
from play.game.board import UNDO_CELLS, UNDO_DEPTH
from play.game.refusal import Refusal
from play.game.trials import MAX_TRIALS
from play.game.values import Hint
from play.live import protocol
from tests import samples
from tests.play.game.table import Table


@pytest.fixture
def coop():
    return Table("coop", players=2)


def picture(table):
    """All that the cells show."""
    board = table.board()
    return [
        (*content[:2], *markup) for content, markup in zip(board.cells, board.markup, strict=True)
    ]


def depth(table, seat=1):
    return len(table.board().trials.get(seat, ()))


def test_many_cells_change_in_one_step_that_spares_heights_and_givens():
    table = Table("solo", made=samples.sample(6, "easy", "sudoku"))
    given = next(cell for cell, height in enumerate(table.made.puzzle.givens) if height)
    one, two, filled = [cell for cell, _ in samples.blanks(table.made)][:3]
    height, cells = table.made.puzzle.givens[given], f"{given},{one},{two},{filled},{one}"
    table.set(1, filled, 2)

    def shown():
        return [picture(table)[cell] for cell in (given, one, two, filled)]

    table.do(1, c.Mark, cells=cells, height=1, on=True)
    table.do(1, c.Mark, cells=cells, height=3, on=True, corner=True)
    table.do(1, c.Colour, cells=cells, colour=9)
    marked = [(height, 0, 0, 9), (0, 1, 4, 9), (0, 1, 4, 9), (2, 0, 0, 9)]
    assert shown() == marked
    table.do(1, c.Erase, cells=cells, only_corners=True)
    assert shown() == [(height, 0, 0, 9), (0, 1, 0, 9), (0, 1, 0, 9), (2, 0, 0, 9)]
    table.do(1, c.Undo)
    table.do(1, c.Erase, cells=cells)
    assert shown() == [(height, 0, 0, 9), *[(0, 0, 0, 9)] * 3]
    table.do(1, c.Undo)
    assert shown() == marked
    table.do(1, c.Reset)
    assert shown() == [(height, 0, 0, 0), *[(0, 0, 0, 0)] * 3]


def test_a_height_clears_corner_marks_as_it_does_notes(coop):
    coop.do(1, c.Mark, cells="0,1,6", height=3, on=True, corner=True)
    coop.set(1, 0, 3, clear_notes=False)
    assert [coop.board().markup[cell].corners for cell in (0, 1, 6)] == [0, 4, 4]
    coop.set(1, 0, 3)
    assert [coop.board().markup[cell].corners for cell in (0, 1, 6)] == [0, 0, 4]


def test_a_stale_erase_leaves_what_a_partner_entered_since(coop):
    coop.set(1, 0, 1)
    coop.set(2, 1, 2)
    assert coop.do(1, c.Erase, cells="0,1", seen=1).kept == (1,)
    assert coop.board().heights[:2] == (0, 2)


def test_undo_leaves_a_cell_that_a_partner_has_coloured_since(coop):
    coop.do(1, c.Colour, cells="0,1", colour=1)
    coop.do(2, c.Colour, cells="1", colour=2)
    assert coop.do(1, c.Undo).kept == (1,)
    assert [markup.colour for markup in coop.board().markup[:2]] == [0, 2]


def test_markup_ends_no_hint(coop):
    hint = Hint("reveal", None, "", (), (), ((0, coop.made.solution[0], 0),))
    coop.do(1, c.ShowHint, hint=hint, made_for=tuple(coop.board().cells))
    coop.do(1, c.Colour, cells="0", colour=1)
    coop.do(1, c.Mark, cells="0", height=1, on=True, corner=True)
    coop.do(1, c.Try)
    coop.do(1, c.ApplyHint)
    assert picture(coop)[0] == (coop.made.solution[0], 0, 0, 1)
    coop.do(1, c.Discard)
    assert (picture(coop)[0], coop.board().hints) == ((0, 0, 1, 1), 1)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (c.Mark, {"cells": "0,25", "height": 1, "on": True}),
        (c.Mark, {"cells": "0", "height": 0, "on": True}),
        (c.Mark, {"cells": "0", "height": 6, "on": True, "corner": True}),
        (c.Colour, {"cells": "0", "colour": 10}),
        (c.Colour, {"cells": "0", "colour": -1}),
        (c.Erase, {"cells": "99"}),
    ],
)
def test_out_of_range(coop, kind, fields):
    assert coop.refused(1, kind, **fields) == "out_of_range"


@pytest.mark.parametrize("cells", ["", "1,", "-1", "1 2", "100", "٣", "1\n", "1," * 81 + "1", 1])
def test_cells_that_cannot_be_read(cells):
    erase = {"type": "erase", "id": "a", "board": 1, "seen": 0, "cells": cells}
    with pytest.raises(Refusal, match=r"\$\.cells"):
        protocol.parse(msgspec.json.encode(erase).decode())


def test_trials_nest_and_each_step_can_be_undone(coop):
    coop.do(1, c.FillNotes)
    seen = [(picture(coop), 0)]
    for kind, fields in [
        (c.Try, {}),
        (c.Set, {"cell": 0, "height": 1}),
        (c.Try, {}),
        (c.Set, {"cell": 1, "height": 2}),
        (c.Discard, {}),
        (c.Try, {}),
        (c.Colour, {"cells": "0,7", "colour": 3}),
        (c.Keep, {}),
        (c.Discard, {}),
    ]:
        coop.do(1, kind, **fields)
        seen.append((picture(coop), depth(coop)))
    assert [open_ for _, open_ in seen] == [0, 1, 1, 2, 2, 1, 2, 2, 1, 0]
    assert (seen[5], seen[8][0], seen[9]) == (seen[2], seen[7][0], seen[0])
    for kind, states in ((c.Undo, seen[-2::-1]), (c.Redo, seen[1:])):
        for state in states:
            coop.do(1, kind)
            assert (picture(coop), depth(coop)) == state


def test_a_trial_outlasts_the_undo_list(coop):
    coop.do(1, c.Try)
    coop.set(1, 1, 1)
    for turn in range(UNDO_DEPTH):
        coop.set(1, 0, turn % 5 + 1)
    coop.do(1, c.Discard)
    assert not any(coop.board().heights)


def test_trials_and_their_history_are_bounded(coop):
    for _ in range(MAX_TRIALS):
        coop.do(1, c.Try)
    assert coop.refused(1, c.Try) == "too_many_trials"
    for turn in range(45):
        coop.do(1, c.Colour, cells=",".join(map(str, range(25))), colour=turn % 9 + 1)
    assert len(coop.board().histories[1].undo) == UNDO_CELLS // 50


def test_discard_takes_back_only_ones_own_work(coop):
    coop.do(1, c.FillNotes)
    coop.do(1, c.Try)
    coop.set(1, 0, 1)
    coop.set(1, 24, 5)
    coop.set(2, 24, 4)
    coop.do(2, c.Colour, cells="0", colour=2)
    coop.do(2, c.Note, cell=1, height=3, on=False)
    assert coop.do(2, c.Discard) == e.Edited("discard", ())

    assert coop.do(1, c.Discard).kept == (24,)

    assert picture(coop)[:2] == [(0, 0b11111, 0, 2), (0, 0b11011, 0, 0)]
    assert coop.board().cells[24] == (4, 0, 2)


def test_a_partners_slip_that_they_undo_leaves_the_trial_whole(coop):
    coop.do(1, c.Try)
    coop.set(1, 0, 1)
    coop.set(2, 0, 2)
    coop.do(2, c.Undo)
    coop.do(1, c.Discard)
    assert coop.board().heights[0] == 0


def test_reset_ends_the_hosts_trials_and_a_partners_brings_nothing_back(coop):
    coop.do(1, c.FillNotes)
    for seat in (1, 2):
        coop.do(seat, c.Try)
        coop.set(seat, seat, seat)
    coop.do(1, c.Reset)
    assert (depth(coop, 1), depth(coop, 2)) == (0, 1)
    assert coop.do(2, c.Discard).changes == ()
    coop.do(1, c.Undo)
    assert depth(coop, 1) == 1


def test_rewind_restores_corner_marks_and_ends_the_trials(coop):
    wrong = coop.made.solution[0] % 5 + 1
    coop.do(1, c.Mark, cells="0,1", height=wrong, on=True, corner=True)
    correct = picture(coop)
    coop.do(1, c.Try)
    coop.set(1, 0, wrong)
    coop.do(1, c.Discard)
    coop.do(1, c.Undo)
    coop.do(1, c.Rewind)
    assert (picture(coop), depth(coop)) == (correct, 0)


def test_a_right_grid_ends_the_game_even_in_a_trial(coop):
    coop.do(1, c.Try)
    coop.solve(1)
    assert coop.room.game.phase == "over"


def test_a_move_without_the_tools_is_stored_as_it_always_was(coop):
    stored = b'{"type":"edited","cause":"set","changes":[[0,[1,0,1]]]}'
    event = coop.set(1, 0, 1)
    assert (msgspec.json.encode(event), event) == (
        stored,
        msgspec.json.decode(stored, type=e.Event),
    )


def random_edit(rng):
    cells = ",".join(map(str, rng.sample(range(8), 3)))
    height, on = rng.randint(1, 5), rng.random() < 0.6
    return rng.choice(
        [
            (c.Set, {"cell": rng.randrange(8), "height": rng.randint(0, 5)}),
            (c.Mark, {"cells": cells, "height": height, "on": on}),
            (c.Mark, {"cells": cells, "height": height, "on": on, "corner": True}),
            (c.Colour, {"cells": cells, "colour": rng.randrange(3)}),
            (c.Erase, {"cells": cells, "only_corners": on}),
            (c.FillNotes, {}),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_alone_a_trial_is_a_copy_of_the_board_to_go_back_to(seed):
    """The model keeps whole copies: of the board at each Try, and of all that at each move."""
    rng, table = random.Random(seed), Table("solo")
    checkpoints, undo, redo = (), [], []
    for _ in range(190):
        now = (picture(table), checkpoints)
        kind = rng.choices([None, c.Try, c.Keep, c.Discard, c.Undo, c.Redo], [9, 3, 1, 2, 4, 3])[0]
        if kind in (c.Undo, c.Redo):
            source, target = (undo, redo) if kind is c.Undo else (redo, undo)
            table.do(1, kind)
            target += [now] if source else []
            expected, checkpoints = source.pop() if source else now
        elif kind and len(checkpoints) == (MAX_TRIALS if kind is c.Try else 0):
            continue
        else:
            move, fields = (kind, {}) if kind else random_edit(rng)
            table.do(1, move, **fields)
            undo, redo = [*undo, now], []
            expected = checkpoints[-1] if kind is c.Discard else now[0] if kind else picture(table)
            if kind:
                checkpoints = (*checkpoints, now[0]) if kind is c.Try else checkpoints[:-1]
        assert (picture(table), depth(table)) == (expected, len(checkpoints))
