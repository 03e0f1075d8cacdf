"""All that the server sends on a socket. `commands.py` has all that it accepts.

The browser's types and the JSON Schema are generated from the two: run `make frames` after a
change. Within protocol 1, add frames and fields, and never change or remove one.
"""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from play.game.board import Changes, Extras
from play.game.commands import snake_case
from play.game.events import Options
from play.game.modes import Mode, Rules
from play.game.refusal import Reason
from play.game.standings import Standing
from play.game.state import ChatMessage, Phase
from play.game.trials import Trials
from play.game.values import Content, Ending, HintKind, Markup, Recording, SeatNumber, Tried
from puzzles.engine.description import RulesDescription
from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.hints import Edit, HintStages
from puzzles.engine.puzzle import Grid, Level
from puzzles.engine.rules import Fault
from puzzles.engine.steps import Technique

PROTOCOL_VERSION = 1

StandingsOf = Literal["series", "room"]

# The parts of a state


class Room(Options, frozen=True, kw_only=True):
    code: str
    mode: Mode
    rules: Rules
    host: SeatNumber
    maker: SeatNumber
    owner: SeatNumber
    round: int
    solved: int
    chosen: bool
    quick: bool
    gather_until: int | None
    unmatched: bool
    watched: bool


class Result(Struct):
    time: int | None
    place: int | None
    gave_up: bool
    cells: int


class Member(Struct):
    seat: SeatNumber
    name: str
    playing: bool
    ready: bool
    kicked: bool
    score: int
    series_score: int
    seated: bool
    result: Result | None
    team: int | None


class Counts(Struct):
    """Of a whole room, without those who were kicked."""

    members: int
    present: int
    players: int
    ready: int
    racers: int
    finished: int
    in_series: int
    bands: list[int]  # the racers still solving, by the tenths of the grid that they have filled


class Field(Struct):
    """What stands for the members that a large room does not list."""

    counts: Counts
    # Of the members that it does list:
    positions: dict[SeatNumber, int]
    sought: str
    found: list[SeatNumber]
    here: list[SeatNumber]
    away: list[SeatNumber]


class Puzzle(Struct):
    size: int
    box: tuple[int, int] | None
    clues: tuple[int, ...]
    givens: Grid
    rules: RulesDescription
    level: Level | None
    title: str
    author: str


class Clock(Struct):
    paused_at: int | None
    paused_for: int


class Game(Clock):
    number: int
    phase: Phase
    starts_at: int
    deadline: int | None
    ended_at: int | None
    ending: Ending | None
    interrupted: bool
    return_by: int | None
    daily: bool
    dealt: bool
    puzzle: Puzzle | None
    recording: Recording | None
    watched: bool
    device_clock: int | None = None


class Hint(Struct):
    kind: HintKind
    technique: str | None
    text: str
    cells: tuple[Cell, ...]
    slots: tuple[Slot, ...]
    edits: tuple[Edit, ...]
    stages: HintStages | None


class Position(Struct):
    heights: Grid
    notes: tuple[int, ...]
    hint: Hint | None


class BoardState(Struct):
    stream: int
    seq: int
    cells: list[Content]
    ticks: list[Slot]
    hints: int
    hint: Hint | None
    undo: list[Changes]
    redo: list[Changes]
    last: str | None
    markup: list[Markup]
    trials: dict[SeatNumber, Trials]
    undo_extras: list[Extras | None]
    redo_extras: list[Extras | None]


# Events, as viewers get them


class Stamp(Struct, tag=snake_case, kw_only=True):
    seq: int
    at: int
    seat: SeatNumber
    id: str | UnsetType = UNSET


class Edited(Stamp):
    cause: str
    changes: tuple[tuple[Cell, Content], ...]
    kept: tuple[Cell, ...]
    ticks: tuple[Slot, ...] | None
    ends_hint: bool
    markup: tuple[tuple[Cell, Markup], ...]
    trials: int
    tried: tuple[Tried, ...]


class Ticked(Stamp):
    slot: Slot
    on: bool


class Hinted(Stamp):
    hint: Hint


class Said(Stamp):
    text: str


class MemberChange(Stamp):
    member: Member


class RoomChange(Stamp):
    room: Room


class ClockChange(Stamp):
    clock: Clock


# These differ only in their `type`.
# fmt: off
class Joined(MemberChange): ...
class Renamed(MemberChange): ...
class RoleChanged(MemberChange): ...
class Readied(MemberChange): ...
class Kicked(MemberChange): ...
class Readmitted(MemberChange): ...
class Finished(MemberChange): ...
class GaveUp(MemberChange): ...
class HostPassed(RoomChange): ...
class Configured(RoomChange): ...
class Gathering(RoomChange): ...
class Paused(ClockChange): ...
class Resumed(ClockChange): ...
# fmt: on

BoardEvent = Edited | Ticked | Hinted
MemberEvent = Joined | Renamed | RoleChanged | Readied | Kicked | Readmitted | Finished | GaveUp
RoomEvent = MemberEvent | HostPassed | Configured | Gathering | Said | Paused | Resumed


# Frames


class _Frame(Struct, tag=snake_case):
    pass


class State(_Frame):
    protocol: int
    now: int
    you: SeatNumber
    seq: int
    room: Room
    members: list[Member]
    chat: list[ChatMessage]
    game: Game | None
    board: BoardState | None
    progress: dict[SeatNumber, int]
    standings: dict[StandingsOf, list[Standing]]
    projected: Position | None = None
    field: Field | UnsetType = UNSET  # only in a large room


class FieldChange(_Frame, tag="field"):
    """Each of these replaces its namesake in the state."""

    field: Field
    members: list[Member]
    progress: dict[SeatNumber, int]
    standings: dict[StandingsOf, list[Standing]]
    chat: list[ChatMessage] | UnsetType = UNSET


class Events(_Frame):
    stream: int
    events: list[BoardEvent | RoomEvent]


class Ack(_Frame):
    id: str
    faults: list[Fault] | UnsetType = UNSET


class Refused(_Frame, tag="error"):
    id: str | None
    code: Reason
    message: str
    close: int | UnsetType = UNSET
    ended: Ending | UnsetType = UNSET
    retry_after: int | UnsetType = UNSET


class Pong(_Frame):
    t: int | float | None
    now: int


class Presence(_Frame):
    here: list[SeatNumber]
    away: list[SeatNumber]
    cursors: dict[SeatNumber, Cell]


class Pointed(_Frame, tag="point"):
    seat: SeatNumber
    cell: Cell | None
    slot: Slot | None


class Progress(_Frame):
    filled: dict[SeatNumber, int]


class Storage(_Frame):
    ok: bool


Status = Literal["moving", "stuck", "wrong", "solved", "out"]


class Pupil(Struct):
    seat: SeatNumber
    status: Status
    since: int | None  # for `stuck` and `wrong`


class WatchedBoard(Struct):
    stream: int
    team: int | None
    cells: list[Content]
    wrong: list[Cell]
    hints: int
    technique: Technique | None
    pupils: list[Pupil]


class Boards(_Frame):
    game: int
    whole: bool  # these are all of the boards, and not only those that changed
    boards: list[WatchedBoard]


_Summary = Presence | Progress | FieldChange | Storage | Boards
Frame = State | Events | Ack | Refused | Pong | Pointed | _Summary
