"""Techniques, and the steps that they make, as plain data."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from puzzles.engine.candidates import Candidate, Notes
from puzzles.engine.geometry import Cell, House, Slot
from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Level
from puzzles.engine.reasons import ReasonKind


class Technique(StrEnum):
    """Listed from easiest to hardest."""

    CLUE_OF_1 = "clue-of-1"
    CLUE_OF_N = "clue-of-n"
    FACING_CLUES = "facing-clues"
    NAKED_SINGLE = "naked-single"
    HIDDEN_SINGLE = "hidden-single"
    DIAGONAL_SINGLE = "diagonal-single"  # a hidden single on a diagonal
    REGION_SINGLE = "region-single"  # a hidden single in a region
    BOTH_PARKS = "both-parks"  # with two parks in each house
    TOO_CLOSE = "too-close"
    NEXT_BUILDING = "next-building"  # wherever lines are not plain
    SUM_ALLOWS = "sum-allows"  # the same, for a sum
    NO_ROOM_FOR_PARK = "no-room-for-park"
    WHICH_READING = "which-reading"  # of a mixed clue
    LAST_CELLS = "last-cells"
    SECOND_TALLEST = "second-tallest"
    POINTING = "pointing"
    CROSSFIRE = "crossfire"  # with diagonals or regions
    LEFTOVERS = "leftovers"  # with regions
    NAKED_PAIR = "naked-pair"
    HIDDEN_PAIR = "hidden-pair"
    # The next two are cases of counting. Hints prefer them, and a rating lists them as counting.
    TALLEST_SPOT = "tallest-spot"
    ALREADY_SEEN = "already-seen"
    PARK_SPOT = "park-spot"  # counting, for a park
    COUNTING = "counting"
    ADDING_UP = "adding-up"  # counting, for a sum
    NEITHER_READING = "neither-reading"  # counting, for a mixed clue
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
    def rank(self) -> int:
        """Its place in this list."""
        return list(Technique).index(self)

    @property
    def title(self) -> str:  # type: ignore[override]  # shadows str.title
        return {
            Technique.CLUE_OF_1: _("Clue of 1"),
            Technique.CLUE_OF_N: _("Highest clue"),
            Technique.FACING_CLUES: _("Facing clues"),
            Technique.NAKED_SINGLE: _("Naked single"),
            Technique.HIDDEN_SINGLE: _("Hidden single"),
            Technique.DIAGONAL_SINGLE: _("Single on a diagonal"),
            Technique.REGION_SINGLE: _("Single in a region"),
            Technique.BOTH_PARKS: _("Both parks"),
            Technique.TOO_CLOSE: _("Too close"),
            Technique.NEXT_BUILDING: _("Next building"),
            Technique.SUM_ALLOWS: _("What a sum allows"),
            Technique.NO_ROOM_FOR_PARK: _("No room for a park"),
            Technique.WHICH_READING: _("Which reading"),
            Technique.LAST_CELLS: _("Last cells"),
            Technique.SECOND_TALLEST: _("Second tallest"),
            Technique.POINTING: _("Pointing"),
            Technique.CROSSFIRE: _("Crossfire"),
            Technique.LEFTOVERS: _("Leftovers"),
            Technique.NAKED_PAIR: _("Naked pair"),
            Technique.HIDDEN_PAIR: _("Hidden pair"),
            Technique.TALLEST_SPOT: _("Where the tallest can stand"),
            Technique.ALREADY_SEEN: _("Already seen"),
            Technique.PARK_SPOT: _("Where a park can lie"),
            Technique.COUNTING: _("Counting"),
            Technique.ADDING_UP: _("Adding up"),
            Technique.NEITHER_READING: _("Neither reading"),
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
class Reason:
    """One sentence of a count."""

    kind: ReasonKind
    cells: tuple[Cell, ...] = ()
    heights: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class DeadEnd:
    """How a supposed height fails.

    A `cell` has no height left, or a `height` has no cell left in a house. A full line misses its
    `clue`. Or a `line` that still has blanks cannot meet its clues, which `reasons` show by a count
    or `cases` show one by one. With neither, it rests on a bare count of orders.
    """

    kind: Literal["cell", "height", "clue", "line"]
    cells: tuple[Cell, ...]
    house: House | None = None
    slots: tuple[Slot, ...] = ()
    number: int = 0  # the height that has no room, or the nearest that the clue comes to its number
    heights: tuple[int, ...] = ()  # the line as its clue sees it, with 0 for a blank
    reasons: tuple[Reason, ...] = ()
    cases: tuple["Supposition", ...] = ()


@dataclass(frozen=True, slots=True)
class Supposition:
    """A height supposed in a cell, the singles that it forces in its line, and how that fails."""

    cell: Cell
    height: int
    chain: tuple["Step", ...]
    dead_end: DeadEnd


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
    would_see: int = 0  # the nearest that the clue comes to its number, in the first supposition
    order_count: int = 0
    orders: tuple[tuple[int, ...], ...] = ()  # when there are only a few
    chain: tuple["Step", ...] = ()  # what follows from a try
    dead_end: DeadEnd | None = None
    candidates: tuple[Notes, ...] = ()  # of the blanks that it reads, before it is taken
    suppositions: tuple[Supposition, ...] = ()  # in counting and cases, one for each removal
    rejected_orders: tuple[tuple[int, ...], ...] = ()  # of last cells, in place of `orders`
