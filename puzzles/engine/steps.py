"""Techniques, and the steps that they make, as plain data."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from puzzles.engine.candidates import Candidate
from puzzles.engine.geometry import Cell, House, Slot
from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Level


class Technique(StrEnum):
    """Listed from easiest to hardest."""

    CLUE_OF_1 = "clue-of-1"
    CLUE_OF_N = "clue-of-n"
    FACING_CLUES = "facing-clues"
    NAKED_SINGLE = "naked-single"
    HIDDEN_SINGLE = "hidden-single"
    TOO_CLOSE = "too-close"
    LAST_CELLS = "last-cells"
    SECOND_TALLEST = "second-tallest"
    POINTING = "pointing"
    NAKED_PAIR = "naked-pair"
    HIDDEN_PAIR = "hidden-pair"
    # The next two are cases of counting. Hints prefer them, and a rating lists them as counting.
    TALLEST_SPOT = "tallest-spot"
    ALREADY_SEEN = "already-seen"
    COUNTING = "counting"
    # This is a case of line orders, in the same way.
    FEW_ORDERS = "few-orders"
    NAKED_TRIPLE = "naked-triple"
    HIDDEN_TRIPLE = "hidden-triple"
    LINE_ORDERS = "line-orders"
    SHORT_TRY = "short-try"
    FISH = "fish"
    LONG_TRY = "long-try"

    @property
    def level(self) -> Level:
        return _LEVELS[self]

    @property
    def title(self) -> str:  # type: ignore[override]  # shadows str.title
        return {
            Technique.CLUE_OF_1: _("Clue of 1"),
            Technique.CLUE_OF_N: _("Highest clue"),
            Technique.FACING_CLUES: _("Facing clues"),
            Technique.NAKED_SINGLE: _("Naked single"),
            Technique.HIDDEN_SINGLE: _("Hidden single"),
            Technique.TOO_CLOSE: _("Too close"),
            Technique.LAST_CELLS: _("Last cells"),
            Technique.SECOND_TALLEST: _("Second tallest"),
            Technique.POINTING: _("Pointing"),
            Technique.NAKED_PAIR: _("Naked pair"),
            Technique.HIDDEN_PAIR: _("Hidden pair"),
            Technique.TALLEST_SPOT: _("Where the tallest can stand"),
            Technique.ALREADY_SEEN: _("Already seen"),
            Technique.COUNTING: _("Counting"),
            Technique.FEW_ORDERS: _("Few orders"),
            Technique.NAKED_TRIPLE: _("Naked triple"),
            Technique.HIDDEN_TRIPLE: _("Hidden triple"),
            Technique.LINE_ORDERS: _("Line orders"),
            Technique.SHORT_TRY: _("Short try"),
            Technique.FISH: _("Fish"),
            Technique.LONG_TRY: _("Long try"),
        }[self]


def _levels() -> dict[Technique, Level]:
    opens = {
        Technique.SECOND_TALLEST: Level.MEDIUM,
        Technique.FEW_ORDERS: Level.HARD,
        Technique.FISH: Level.EXPERT,
    }
    level = Level.EASY
    return {technique: (level := opens.get(technique, level)) for technique in Technique}


_LEVELS = _levels()


@dataclass(frozen=True, slots=True)
class DeadEnd:
    """How a try fails: a cell or a height has no room, or a line cannot meet its clues."""

    kind: Literal["cell", "height", "clue", "line"]
    cells: tuple[Cell, ...]
    house: House | None = None
    slots: tuple[Slot, ...] = ()
    number: int = 0  # the height that has no room, or what the clue sees


@dataclass(frozen=True, slots=True)
class Step:
    """One deduction: the clues and cells that it uses, and what it places and removes.

    `removals` leaves out what a placement takes from its own cell and houses. The fields after it
    hold the details that `explain` needs, and each technique fills only its own.
    """

    technique: Technique
    slots: tuple[Slot, ...] = ()
    cells: tuple[Cell, ...] = ()
    placements: tuple[Candidate, ...] = ()
    removals: tuple[Candidate, ...] = ()

    houses: tuple[House, ...] = ()
    heights: tuple[int, ...] = ()  # of a pair, triple or fish; or the height that a try tries
    uses_notes: bool = False  # a single that the placed heights alone do not explain
    trimmed: bool = False  # the reason rules out more than the next placement needs
    would_see: int = 0  # the closest that the clue could come to its number
    order_count: int = 0
    orders: tuple[tuple[int, ...], ...] = ()  # when there are only a few
    chain: tuple["Step", ...] = ()  # what follows from a try
    dead_end: DeadEnd | None = None
