"""Small values that commands, events and state share."""

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.puzzle import Grid, Level, Puzzle

Seat = int
"""A member's number in a room. Events name seats, so a name can change without touching them."""

NOBODY: Seat = 0
ROOM_STREAM = 0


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
    by: Seat


class Hint(Struct, frozen=True):
    kind: str
    technique: str | None
    text: str
    cells: tuple[Cell, ...]
    slots: tuple[Slot, ...]
    edits: tuple[tuple[Cell, int, int], ...]  # cell, height, notes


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


class Recording(Struct, frozen=True):
    """An earlier player's solve, as much of it as a rival may see."""

    time: int
    progress: tuple[tuple[int, int], ...]  # time, cells filled
