"""What happened. Stored events are the truth: recovery, history and replay all read them.

Their names and fields are a storage format. Add fields with defaults; never rename or remove one.
"""

from msgspec import Struct

from play.game.commands import snake_case
from play.game.modes import Mode
from play.game.values import Content, Deal, Hint, Markup, Position, Recording, SeatNumber, Tried
from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant


class Options(Struct, frozen=True):
    """What the host can change."""

    variant: Variant
    size: int
    level: Level
    rounds: int = 1
    minutes: int = 20
    locked: bool = False
    listed: bool = False
    chat: bool = True
    teams: int = 2
    generated_names: bool = False


class _Event(Struct, frozen=True, tag=snake_case):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


# On a board's stream


class Edited(_Event, frozen=True, omit_defaults=True):
    cause: str
    changes: tuple[tuple[Cell, Content], ...]
    kept: tuple[Cell, ...] = ()
    # All the ticks afterwards, if a reset is undone or redone.
    ticks: tuple[Slot, ...] | None = None
    ends_hint: bool = False
    markup: tuple[tuple[Cell, Markup], ...] = ()
    trials: int = 0  # how many the seat has open afterwards
    tried: tuple[Tried, ...] = ()


class Ticked(_Event, frozen=True):
    slot: Slot
    on: bool


class Hinted(_Event, frozen=True):
    hint: Hint


BoardEvent = Edited | Ticked | Hinted


# On the room's stream


class Opened(_Event, frozen=True):
    mode: Mode
    options: Options
    first: Deal | None = None  # the first game's puzzle, if it is known already
    quick: bool = False
    later: tuple[Deal, ...] = ()  # the puzzles that follow the first, in a sprint
    unseen: bool = False  # the first game's clock starts again when its clues are first sent


class Joined(_Event, frozen=True):
    who: SeatNumber
    playing: bool


class Renamed(_Event, frozen=True):
    who: SeatNumber
    by_host: bool


class RoleChanged(_Event, frozen=True):
    who: SeatNumber
    playing: bool


class Readied(_Event, frozen=True):
    who: SeatNumber
    on: bool


class Kicked(_Event, frozen=True):
    who: SeatNumber


class Readmitted(_Event, frozen=True):
    who: SeatNumber


class Finished(_Event, frozen=True):
    who: SeatNumber
    time: int
    place: int | None


class GaveUp(_Event, frozen=True):
    who: SeatNumber


class HostPassed(_Event, frozen=True):
    to: SeatNumber


class Configured(_Event, frozen=True):
    options: Options


class Gathering(_Event, frozen=True):
    """A quick race waits for rivals until a time, or has found nobody."""

    until: int | None
    unmatched: bool = False


class Said(_Event, frozen=True):
    text: str


class Paused(_Event, frozen=True): ...


class Resumed(_Event, frozen=True): ...


class Dealt(_Event, frozen=True):
    deal: Deal
    seats: tuple[SeatNumber, ...]
    starts_at: int
    deadline: int | None = None
    recording: Recording | None = None


class Began(_Event, frozen=True): ...


class ClockStarted(_Event, frozen=True):
    """The game's clues were first sent, so its clock counts from here."""

    starts_at: int
    deadline: int | None


class Interrupted(_Event, frozen=True):
    """The site was down during a race, from `since` until this event."""

    since: int
    deadline: int
    return_by: int  # no place is given before this, unless every racer is back


class Ended(_Event, frozen=True):
    at: int  # a deadline that was noticed late ends the game at the deadline


class Cleared(_Event, frozen=True):
    """A race room went back to its ready marks."""


class SeriesCutShort(_Event, frozen=True):
    """The host made the last race the final one, so the room shows its results again."""


class TeamChanged(_Event, frozen=True):
    who: SeatNumber
    team: int  # 0 for none


class Watched(_Event, frozen=True):
    """The room's owner began, or ceased, to see every board."""

    on: bool


class Projected(_Event, frozen=True):
    position: Position | None


class Closed(_Event, frozen=True): ...


MemberEvent = Joined | Renamed | RoleChanged | Readied | Kicked | Readmitted | Finished | GaveUp
GameEvent = Began | ClockStarted | Interrupted | Paused | Resumed | Finished | GaveUp | Ended
OptionEvent = HostPassed | Configured | Gathering
ClassEvent = TeamChanged | Watched | Projected
_GameChange = Dealt | Began | ClockStarted | Interrupted | Ended
SceneChange = Opened | _GameChange | Cleared | SeriesCutShort | Closed | ClassEvent
"""These change what a viewer may see, and some hold secrets, so viewers get a new state instead."""

Event = BoardEvent | MemberEvent | OptionEvent | SceneChange | Said | Paused | Resumed


class Record(Struct, frozen=True):
    """An event, with its place in the log."""

    position: int  # among all of the room's events, from 1
    stream: int
    seq: int  # within the stream, from 1
    at: int
    seat: SeatNumber  # who acted
    event: Event
    command: str | None = None  # the id of the command that caused it
    elapsed: int | None = None  # the player's own clock, for the pace of replays
