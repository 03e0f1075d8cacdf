"""What a player, or the server, may ask of a room. A command sets a value; none toggles."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from play.game.values import Content, Hint, Position, SeatNumber
from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant

ID_PATTERN = r"\A[A-Za-z0-9_-]{1,40}\Z"
# A message holds no list, so several cells travel as text: "0,1,7".
Cells = Annotated[str, Meta(pattern=r"\A[0-9]{1,2}(,[0-9]{1,2}){0,80}\Z")]
Count = Annotated[int, Meta(ge=0, lt=2**31)]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Message(Struct, frozen=True, tag=snake_case, forbid_unknown_fields=True):
    """Its `type` on the wire is its class's name in snake case."""


class Command(Message, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=ID_PATTERN)] | None  # None only from the server itself


# On a board


class Move(Command, frozen=True, kw_only=True):
    board: int
    seen: Count
    elapsed: Count | None = None


class Set(Move, frozen=True):
    cell: Cell
    height: int
    clear_notes: bool = True


class Note(Move, frozen=True):
    cell: Cell
    height: int
    on: bool


class Mark(Move, frozen=True):
    cells: Cells
    height: int
    on: bool
    corner: bool = False


class Colour(Move, frozen=True):
    cells: Cells
    colour: int


class Erase(Move, frozen=True):
    cells: Cells
    only_corners: bool = False


class Try(Move, frozen=True): ...


class Keep(Move, frozen=True): ...


class Discard(Move, frozen=True): ...


class FillNotes(Move, frozen=True): ...


class Undo(Move, frozen=True): ...


class Redo(Move, frozen=True): ...


class Reset(Move, frozen=True): ...


class Rewind(Move, frozen=True): ...


class Tick(Move, frozen=True):
    slot: Slot
    on: bool


class AskHint(Move, frozen=True, tag="hint"): ...


class ApplyHint(Move, frozen=True):
    clear_notes: bool = True


class Check(Move, frozen=True): ...


# In the room


class Rename(Command, frozen=True):
    name: str
    seat: SeatNumber | None = None


class Say(Command, frozen=True):
    text: str


class Role(Command, frozen=True):
    playing: bool


class Ready(Command, frozen=True):
    on: bool


class Pause(Command, frozen=True):
    on: bool


class GiveUp(Command, frozen=True): ...


class Configure(Command, frozen=True):
    locked: bool | None = None
    listed: bool | None = None
    chat: bool | None = None
    variant: Variant | None = None
    size: int | None = None
    level: Level | None = None
    rounds: int | None = None
    minutes: int | None = None
    teams: int | None = None
    generated_names: bool | None = None


class Start(Command, frozen=True): ...


class Stop(Command, frozen=True): ...


class Again(Command, frozen=True): ...


class Kick(Command, frozen=True):
    seat: SeatNumber


class Readmit(Command, frozen=True):
    seat: SeatNumber


class PassHost(Command, frozen=True):
    seat: SeatNumber


class MoveToTeam(Command, frozen=True):
    seat: SeatNumber
    team: int


class WatchBoards(Command, frozen=True):
    on: bool


class Project(Command, frozen=True):
    stream: int | None  # a board's, or None to clear the projector
    mistakes: bool = False  # whether its wrong heights go on the projector too


# Signals, which have no id and are not stored


class Ping(Message, frozen=True):
    t: int | float | None = None


class Sync(Message, frozen=True): ...


class Away(Message, frozen=True):
    on: bool


class Cursor(Message, frozen=True):
    cell: int | None


class Point(Message, frozen=True):
    cell: int | None = None
    slot: int | None = None


class FollowBoards(Message, frozen=True): ...


class Find(Message, frozen=True):
    name: Annotated[str, Meta(max_length=100)]


Signal = Ping | Sync | Away | Cursor | Point | FollowBoards | Find
_Move = Set | Note | FillNotes | Undo | Redo | Reset | Tick | Check
_Tool = Mark | Colour | Erase | Try | Keep | Discard
_Help = AskHint | ApplyHint | Rewind
_Member = Rename | Say | Role | Ready | Pause | GiveUp
_Host = Configure | Start | Stop | Again | Kick | Readmit | PassHost
_Class = MoveToTeam | WatchBoards | Project
ClientMessage = Signal | _Move | _Tool | _Help | _Member | _Host | _Class


# Commands that only the server makes. No socket can send these.


class Join(Command, frozen=True):
    watch: bool = False


class ShowHint(Move, frozen=True):
    hint: Hint
    made_for: tuple[Content, ...]  # the cells that the engine was given


class ShowPosition(Command, frozen=True):
    stream: int  # of the board that it was taken from
    position: Position


class ReplaceHost(Command, frozen=True):
    """The sender takes over from a host who has stayed away, or from their own stand-in."""

    absent: SeatNumber


class RefreshName(Command, frozen=True):
    """The user behind a seat was renamed, merged or deleted outside the room."""

    seat: SeatNumber


class StartClock(Command, frozen=True):
    """The clues are about to leave the server."""

    just_begun: bool = False  # the game began in this transaction, so nobody can have them yet


class Interrupt(Command, frozen=True):
    """The site has been down from this moment until now."""

    since: int


class Close(Command, frozen=True): ...
