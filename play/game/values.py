"""Small values that commands, events and state share."""

from enum import StrEnum, auto
from typing import Literal, NamedTuple

from msgspec import Struct

from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.puzzle import Grid, Level, Puzzle
from puzzles.engine.steps import Step

SeatNumber = int
"""A member's number in a room. Events name seats, so a name can change without touching them."""

NOBODY: SeatNumber = 0
ROOM_STREAM = 0
COLOURS = 9


class Ending(StrEnum):
    """How a game ended, for everyone or for one racer. These are part of the socket protocol."""

    SOLVED = auto()
    ALL_DONE = auto()
    TIME_UP = auto()
    STOPPED = auto()
    CLOSED = auto()
    FINISHED = auto()
    LEFT = auto()


class Content(NamedTuple):
    height: int
    notes: int  # bit h - 1 is the mark for height h
    by: SeatNumber


class Markup(NamedTuple):
    """What a solver adds to a cell for themselves. Hints and the verdict ignore it."""

    corners: int = 0  # a mask, as the notes are
    colour: int = 0  # from 1 to COLOURS, or 0 for none


class CellState(NamedTuple):
    """A cell's content and its markup together."""

    height: int
    notes: int
    by: SeatNumber
    corners: int
    colour: int


CellChange = tuple[CellState, CellState]  # before, after


class Tried(NamedTuple):
    """What one of a seat's trials has done to a cell."""

    depth: int  # 1 is the outermost trial
    cell: Cell
    change: CellChange | None  # None once the cell is as the trial found it


HintKind = Literal["step", "wrong-height", "wrong-notes", "reveal"]


class Hint(Struct, frozen=True):
    """A hint as it is stored. Each reader gets it worded from its `steps`, in their language."""

    kind: HintKind
    technique: str | None
    text: str  # in the language of whoever asked
    cells: tuple[Cell, ...]
    slots: tuple[Slot, ...]
    edits: tuple[tuple[Cell, int, int], ...]  # cell, height, notes
    steps: tuple[Step, ...] = ()  # release 0.1.0 stored none


class Recording(Struct, frozen=True):
    """An earlier player's solve, as much of it as a rival may see."""

    time: int
    progress: tuple[tuple[int, int], ...]  # time, cells filled


class Terms(Struct, frozen=True):
    """What an attempt's context asks of a solo game. It allows only what it names."""

    hints: bool = False
    pause: bool = False
    stored: bool = False  # a device may store the game, unless its puzzle is under embargo
    time_limit: int | None = None  # from the start of the game's clock
    ends_at: int | None = None  # whenever the game starts
    recording: Recording | None = None

    def deadline(self, starts_at: int) -> int | None:
        by_limit = None if self.time_limit is None else starts_at + self.time_limit
        return min((at for at in (by_limit, self.ends_at) if at is not None), default=None)


class Position(Struct, frozen=True):
    """A board as it is put on the projector. Nothing in it says whose it was."""

    heights: Grid
    notes: tuple[int, ...]
    hint: Hint | None  # the way on from here, or the mistake


class Deal(Struct, frozen=True):
    """A puzzle as a game holds it. The solution is here for hints and rewinds, never to judge."""

    puzzle_id: int
    puzzle: Puzzle
    solution: Grid
    level: Level | None = None
    title: str = ""
    author: str = ""
    dealt: bool = False  # the server picked it
    daily: bool = False
    offline: bool = False  # it was stored on a device for later, and that device keeps the time
    context: str = ""  # the key of the daily, set's puzzle or challenge that it was started in
    terms: Terms | None = None
