"""How a solve went, told from its moves and the solution alone: its turns, stalls and mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from play.game.values import NOBODY, SeatNumber
from play.review.timeline import BREAK, Move
from play.review.trials import without_suppositions
from puzzles.engine import Grid, Puzzle
from puzzles.engine.geometry import Cell

STALL_PACES = 3  # A stall lasts at least this many times the player's usual turn.
STALL_PER_SIZE = 2_000  # It also lasts at least this long for each row of the grid.


@dataclass(frozen=True, slots=True)
class CorrectBoard:
    """A board's right heights and its notes, with any wrong heights left out."""

    grid: Grid
    notes: tuple[int, ...]


@dataclass(slots=True)
class RawTurn:
    """The time until one more cell is right for the first time, or until the game is lost."""

    start: int
    before: CorrectBoard
    end: int = 0
    cell: Cell | None = None
    seat: SeatNumber = NOBODY
    last_notes: tuple[int, ...] = ()  # as they were when the height went in
    hinted: bool = False  # a hint named this height
    hints: int = 0
    note_changes: int = 0
    thinking: int = 0  # This leaves out breaks, and any time that went on mending a mistake.
    lost: int = 0  # for a stall, the thinking beyond the player's usual pace


@dataclass(slots=True)
class RawMistake:
    """A wrong height on a board that had none, until the board has none again."""

    start: int
    before: CorrectBoard
    cell: Cell
    height: int
    seat: SeatNumber
    end: int | None = None
    length: int = 0  # without breaks
    further: int = 0  # wrong heights that followed it


@dataclass(slots=True)
class Progress:
    spans: list[RawTurn] = field(default_factory=list)
    lapses: list[RawMistake] = field(default_factory=list)
    pace: int = 0  # the median turn
    missing: int = 0  # the cells that did not hold their right height at the end
    hints: int = 0  # a rewind counts as one, as it does in the game
    break_time: int = 0
    redo_time: int = 0  # spent with right heights erased, and no wrong one on the board


def follow(puzzle: Puzzle, solution: Grid, moves: Sequence[Move], end: int) -> Progress:
    """`end` is when the player stopped, which matters only if the board is not solved."""
    follower = _Follower(puzzle, solution)
    for move in without_suppositions(moves):
        follower.take(move)
    progress = follower.finish(end)
    _find_stalls(progress, puzzle.size)
    return progress


def _find_stalls(progress: Progress, size: int) -> None:
    turns = [s.thinking for s in progress.spans[1:] if s.thinking and s.cell is not None]
    progress.pace = pace = round(median(turns)) if turns else 0
    least = STALL_PER_SIZE * size
    for index, span in enumerate(progress.spans):
        thinking = span.thinking - (0 if index else least)  # a new puzzle has to be read first
        if thinking >= max(least, STALL_PACES * pace):
            span.lost = thinking - pace


class _Follower:
    def __init__(self, puzzle: Puzzle, solution: Grid) -> None:
        self.solution = solution
        self.heights, self.notes = list(puzzle.givens), [0] * len(solution)
        self.found = {cell for cell, given in enumerate(puzzle.givens) if given}
        # These cells hold a wrong height, or were right once and have been emptied.
        self.to_mend: set[Cell] = set()
        self.hinted_cells: set[Cell] = set()
        self.now = 0
        self.progress = Progress()
        self.span = RawTurn(0, self._correct_board())
        self.lapse: RawMistake | None = None

    def take(self, move: Move) -> None:
        self._wait(move.time)
        self.progress.hints += bool(move.hint) or move.cause == "rewind"
        if move.hint:
            self.span.hints += 1
            self.hinted_cells.update(cell for cell, height, _ in move.hint.edits if height)
        self.span.note_changes += move.cause in ("note", "mark")
        notes = tuple(self.notes)
        entered = []
        for cell, (height, marks, _) in move.changes:
            if height and height != self.heights[cell]:
                entered.append((cell, height))
            else:
                self._write(cell, height, marks)
        for cell, height in entered:
            if height != self.solution[cell]:
                self._note_wrong_height(cell, height, move.seat)
            self._write(cell, height, 0)
            if height == self.solution[cell] and cell not in self.found:
                self._advance(cell, move.seat, notes)
        if self.lapse and not any(self.heights[cell] for cell in self.to_mend):
            self.lapse.end, self.lapse = self.now, None

    def finish(self, end: int) -> Progress:
        if tuple(self.heights) != self.solution and not all(self.span.before.grid):
            self._wait(max(end, self.now))
            self.span.end = self.now
            self.progress.spans.append(self.span)
        self.progress.missing = self._correct_board().grid.count(0)
        return self.progress

    def _wait(self, until: int) -> None:
        passed = until - self.now if until - self.now < BREAK else 0
        self.progress.break_time += until - self.now - passed
        self.now = until
        if self.lapse:
            self.lapse.length += passed
        elif self.to_mend:
            self.progress.redo_time += passed
        else:
            self.span.thinking += passed

    def _write(self, cell: Cell, height: int, marks: int) -> None:
        changed = height != self.heights[cell]
        self.heights[cell], self.notes[cell] = height, marks
        if not changed:
            return
        if height != self.solution[cell] and (height or cell in self.found):
            self.to_mend.add(cell)
        else:
            self.to_mend.discard(cell)

    def _note_wrong_height(self, cell: Cell, height: int, seat: SeatNumber) -> None:
        if self.lapse:
            self.lapse.further += 1
            return
        board = self._correct_board()
        grid = tuple(0 if each == cell else held for each, held in enumerate(board.grid))
        self.lapse = RawMistake(self.now, CorrectBoard(grid, board.notes), cell, height, seat)
        self.progress.lapses.append(self.lapse)

    def _advance(self, cell: Cell, seat: SeatNumber, notes: tuple[int, ...]) -> None:
        span = self.span
        span.end, span.cell, span.seat = self.now, cell, seat
        span.last_notes, span.hinted = notes, cell in self.hinted_cells
        self.found.add(cell)
        # A new cell was found, so the cells that were only emptied no longer hold up the clock.
        self.to_mend = {each for each in self.to_mend if self.heights[each]}
        self.progress.spans.append(span)
        self.span = RawTurn(self.now, self._correct_board())

    def _correct_board(self) -> CorrectBoard:
        pairs = zip(self.heights, self.solution, strict=True)
        return CorrectBoard(
            tuple([held if held == right else 0 for held, right in pairs]), (*self.notes,)
        )
