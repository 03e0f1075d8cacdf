"""What a review found, as data. It holds no sentences, so one copy serves every language."""

from enum import StrEnum

from msgspec import Struct

from play.game.values import SeatNumber
from puzzles import engine
from puzzles.engine import Grid, Step, Technique
from puzzles.engine.candidates import Candidate
from puzzles.engine.geometry import Cell

VERSION = f"3.{engine.VERSION}"
"""Raise the first number with any change to what a review finds, or to its shape."""

_ORDER = {technique: index for index, technique in enumerate(Technique)}


class Reasoning(Struct, frozen=True):
    """Some reasoning, without the steps that the player's notes show they had already made."""

    steps: tuple[Step, ...]
    noted: tuple[Candidate, ...] = ()  # These are the candidates that the omitted steps ruled out.

    @property
    def hardest_step(self) -> Step:
        """The hardest step."""
        return max(self.steps, key=lambda step: _ORDER[step.technique])

    def places(self, cell: Cell) -> bool:
        return cell in dict(self.steps[-1].placements)

    @property
    def difficulty(self) -> tuple[int, int]:
        return _ORDER[self.hardest_step.technique], len(self.steps)


class Basis(StrEnum):
    """What a right height rested on when it went in."""

    LOGIC = "logic"
    LONG_WAY = "long-way"  # Logic placed it, but a far shorter way was open elsewhere.
    GUESS = "guess"  # No technique could place it before other cells.
    HINT = "hint"
    UNJUDGED = "unjudged"  # the budget ran out


class Turn(Struct):
    """The time from one newly right cell to the next. The last of a lost game has no cell."""

    start: int
    end: int
    grid: Grid  # the right heights at its start
    cell: Cell | None
    seat: SeatNumber
    thinking: int
    lost: int  # more than 0 for a stall
    hints: int
    note_changes: int
    way: Reasoning | None = None  # the easiest way on from `grid`
    examined: bool = False  # whether the budget allowed a search for that way
    basis: Basis = Basis.UNJUDGED
    needed: Technique | None = None  # the hardest step towards `cell`
    length: int = 0  # The number of steps that led to `cell`.


class Mistake(Struct):
    start: int
    end: int | None
    length: int
    grid: Grid
    cell: Cell
    height: int
    seat: SeatNumber
    further: int
    first: bool
    refutation: Reasoning | None = None  # why the height could not be right, if that is short
    # Without a refutation, this is what could have been placed instead.
    way: Reasoning | None = None
    examined: bool = False  # whether the budget allowed a search for either


class Findings(Struct):
    turns: list[Turn]
    mistakes: list[Mistake]  # the first, and the longest of the rest
    mistake_count: int
    mistake_time: int
    pace: int
    missing: int  # the cells that did not hold their right height at the end
    hints: int
    break_time: int  # the pauses, and the long gaps between moves
    redo_time: int  # spent with right heights erased, and no wrong one on the board
    path: tuple[Step, ...] = ()  # the engine's own solve, as far as the ladder gets
    complete: bool = True

    def costs(self) -> dict[Technique, tuple[int, int]]:
        """For each technique that was the way out of a stall: the time lost, and how often."""
        totals: dict[Technique, tuple[int, int]] = {}
        for turn in self.turns:
            if turn.lost and turn.way:
                time, stalls = totals.get(turn.way.hardest_step.technique, (0, 0))
                totals[turn.way.hardest_step.technique] = (time + turn.lost, stalls + 1)
        return totals
