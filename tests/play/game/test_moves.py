import pytest

from play.game import commands as c
from play.game import moves
from play.game.board import UNDO_CELLS, UNDO_DEPTH
from play.game.values import Hint
from tests import samples
from tests.play.game.table import Table


@pytest.fixture
def coop():
    return Table("coop", players=2)


def wrong(table, cell):
    return table.made.solution[cell] % 5 + 1


def test_a_height_clears_its_notes_from_row_column_and_box_in_one_step():
    table = Table("solo", made=samples.sample(6, "expert", "sudoku"))
    puzzle = table.made.puzzle
    free = [cell for cell, _ in samples.blanks(table.made)]
    for cell in free:
        table.do(1, c.Note, cell=cell, height=3, on=True)
    before = table.board().cells.copy()

    table.set(1, free[0], 3)

    marked = {cell for cell in free if table.board().cells[cell].notes}
    assert marked == set(free) - {free[0], *puzzle.geometry.peers[free[0]]}
    table.do(1, c.Undo)
    assert table.board().cells == before


def test_note_clearing_can_be_declined(coop):
    coop.do(1, c.Note, cell=1, height=3, on=True)
    coop.set(1, 0, 3, clear_notes=False)
    assert coop.board().cells[1].notes == 0b100


def test_partners_marks_in_one_cell_add_up(coop):
    coop.do(1, c.Note, cell=0, height=1, on=True, seen=0)
    coop.do(2, c.Note, cell=0, height=4, on=True, seen=0)
    assert coop.board().cells[0].notes == 0b1001


def test_filling_notes_spares_those_already_narrowed(coop):
    coop.set(1, 0, 5)
    coop.do(1, c.Note, cell=1, height=2, on=True)
    coop.do(1, c.FillNotes)
    assert [coop.board().cells[cell].notes for cell in (0, 1, 2, 6)] == [0, 0b10, 0b1111, 0b11111]


def test_a_stale_move_leaves_what_a_partner_entered_since(coop):
    coop.set(2, 0, 4)
    assert coop.set(1, 0, 2, seen=0).kept == (0,)
    assert coop.do(1, c.Reset, seen=0).kept == (0,)
    assert coop.board().heights[0] == 4
    assert coop.set(1, 0, 2).kept == ()
    assert coop.board().cells[0] == (2, 0, 1)


def test_undoing_a_move_that_was_kept_out_does_not_undo_the_one_before(coop):
    coop.set(1, 1, 1)
    coop.set(2, 0, 4)
    coop.set(1, 0, 2, seen=1)
    coop.do(1, c.Undo, seen=1)
    assert coop.board().heights[:2] == (4, 1)


def test_a_players_own_offline_moves_are_never_stale(coop):
    for height in (1, 2, 3):
        coop.set(1, 0, height, seen=0)
    assert coop.board().heights[0] == 3


def test_undo_and_redo_are_personal(coop):
    coop.set(1, 0, 1)
    coop.set(2, 1, 2)
    coop.do(1, c.Undo)
    assert coop.board().heights[:2] == (0, 2)
    coop.do(2, c.Redo)
    assert coop.board().heights[:2] == (0, 2)
    coop.do(1, c.Redo)
    assert coop.board().heights[:2] == (1, 2)


def test_undo_leaves_a_cell_that_a_partner_has_changed(coop):
    coop.set(1, 0, 1)
    coop.set(2, 0, 2)
    assert coop.do(1, c.Undo).kept == (0,)
    assert coop.board().heights[0] == 2
    coop.do(2, c.Undo)
    assert coop.board().cells[0] == (1, 0, 1)


def test_undo_depth_is_bounded(coop):
    for turn in range(UNDO_DEPTH + 5):
        coop.set(1, 0, turn % 5 + 1)
    assert len(coop.board().histories[1].undo) == UNDO_DEPTH


def test_so_are_the_cells_in_the_steps(coop):
    for _ in range(60):
        coop.do(1, c.FillNotes)
        coop.do(1, c.Reset)
    assert [len(entry.changes) for entry in coop.board().histories[1].undo] == [25] * (
        UNDO_CELLS // 25
    )


def test_only_the_host_resets_and_can_undo_it(coop):
    coop.set(2, 0, 1)
    assert coop.refused(2, c.Reset) == "not_host"
    coop.do(1, c.Reset)
    assert not any(coop.board().heights)
    coop.do(1, c.Undo)
    assert coop.board().cells[0] == (1, 0, 2)


def test_rewind_returns_to_the_last_correct_board_and_counts_as_a_hint(coop):
    right = coop.made.solution
    coop.set(2, 0, right[0])
    correct = coop.board().cells.copy()
    coop.set(1, 0, wrong(coop, 0))
    coop.set(1, 1, right[1])

    coop.do(1, c.Rewind)

    assert [cell[:2] for cell in coop.board().cells] == [cell[:2] for cell in correct]
    assert (coop.board().cells[0].by, coop.board().hints) == (2, 1)


def test_a_mended_mistake_is_not_rewound(coop):
    coop.set(1, 0, wrong(coop, 0))
    coop.set(1, 1, coop.made.solution[1])
    coop.set(1, 0, 0)
    assert coop.do(1, c.Rewind).changes == ()


def test_a_hint_for_a_cell_that_has_since_changed_is_refused(coop):
    hint, asked_on = Hint("step", None, "", (), (), ((0, 1, 0),)), tuple(coop.board().cells)
    coop.set(2, 0, 3)
    assert coop.refused(1, c.ShowHint, hint=hint, made_for=asked_on) == "board_changed"
    assert coop.refused(1, c.ApplyHint) == "no_hint"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (c.Set, {"cell": -1, "height": 1}),
        (c.Set, {"cell": 25, "height": 1}),
        (c.Set, {"cell": 0, "height": 6}),
        (c.Set, {"cell": 0, "height": -1}),
        (c.Note, {"cell": 0, "height": 0, "on": True}),
        (c.Tick, {"slot": 20, "on": True}),
        (c.Tick, {"slot": -1, "on": True}),
    ],
)
def test_out_of_range(coop, kind, fields):
    assert coop.refused(1, kind, **fields) == "out_of_range"


def test_givens_cannot_change():
    table = Table("solo", made=samples.sample(6, "easy", "sudoku"))
    given = next(cell for cell, height in enumerate(table.made.puzzle.givens) if height)
    assert table.refused(1, c.Set, cell=given, height=0) == "given"
    table.do(1, c.Reset)
    assert table.board().heights == table.made.puzzle.givens


def test_a_watcher_cannot_move(coop):
    assert coop.refused(coop.join(watch=True), c.Set, cell=0, height=1, board=1) == "not_your_board"


def test_a_late_move_for_the_last_game_does_not_land_on_the_next(coop):
    coop.solve(1)
    assert coop.refused(2, c.Set, cell=0, height=1) == "not_now"
    coop.do(1, c.Again)
    assert coop.refused(2, c.Set, cell=0, height=1, board=1) == "not_your_board"


def test_a_board_holds_a_bounded_number_of_events(coop, monkeypatch):
    monkeypatch.setattr(moves, "MAX_BOARD_EVENTS", 2)
    coop.set(1, 0, 1)
    coop.set(1, 0, 2)
    assert coop.refused(1, c.Undo) == "too_many_events"
