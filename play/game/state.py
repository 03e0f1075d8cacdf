"""A room at one moment: its members, and the game that they are playing."""

from typing import Literal

from msgspec import Struct

from play.game.board import Board
from play.game.events import Opened, Options
from play.game.modes import Mode
from play.game.values import NOBODY, Deal, Ending, Recording, Seat


class Member(Struct):
    playing: bool
    ready: bool = False
    kicked: bool = False
    named_by_host: bool = False
    score: int = 0
    series_score: int = 0
    spoke_at: list[int] = []
    commands: int = 0  # other than moves


class Result(Struct, frozen=True):
    time: int | None = None
    place: int | None = None
    gave_up: bool = False
    cells: int = 0
    points: int = 0
    removed: bool = False  # the host's doing, so it is not giving up


class PastGame(Struct, frozen=True):
    """What the standings, and a move that comes too late, need of a game that has ended."""

    number: int
    series: int
    ending: Ending
    seats: dict[Seat, int]
    results: dict[Seat, Result]


class Outage(Struct, frozen=True):
    since: int
    until: int
    return_by: int


class Line(Struct, frozen=True):
    seat: Seat
    text: str
    at: int


class Game(Struct):
    number: int
    deal: Deal
    starts_at: int
    deadline: int | None
    recording: Recording | None
    boards: dict[int, Board] = {}  # by stream
    seats: dict[Seat, int] = {}  # the stream of the board that each sits at
    results: dict[Seat, Result] = {}
    begun: bool = False
    ended_at: int | None = None
    paused_at: int | None = None
    paused_for: int = 0
    was_paused: bool = False
    outage: Outage | None = None  # the latest
    unplaced: dict[Seat, int] = {}  # the times of finishers who wait for racers to return from it

    @property
    def phase(self) -> Literal["countdown", "playing", "over"]:
        if self.ended_at is not None:
            return "over"
        return "playing" if self.begun else "countdown"

    def clock(self, now: int) -> int:
        return now - self.starts_at - self.paused_for

    def is_done(self, seat: Seat) -> bool:
        return seat in self.results or seat in self.unplaced

    def awaits_racers(self, now: int) -> bool:
        """Whether a racer may yet come back from an outage with a grid finished during it."""
        in_time = self.outage is not None and now < self.outage.return_by
        return in_time and not all(map(self.is_done, self.seats))


class Room(Struct):
    mode: Mode
    options: Options
    next_deal: Deal | None
    quick: bool
    position: int = 0
    seq: int = 0
    last_at: int = 0
    host: Seat = NOBODY
    maker: Seat = NOBODY
    owner: Seat = NOBODY  # the maker, or whoever they handed the room to. Any other host stands in
    members: dict[Seat, Member] = {}
    chat: list[Line] = []
    game: Game | None = None
    cleared: Game | None = None  # the last race, while the room is back at its ready marks
    history: list[PastGame] = []
    games: int = 0
    streams: int = 0
    solved: int = 0
    series: int = 0
    round: int = 0
    gather_until: int | None = None
    unmatched: bool = False
    closed: bool = False

    @classmethod
    def opened(cls, event: Opened) -> "Room":
        return cls(event.mode, event.options, event.first, event.quick)

    @property
    def players(self) -> list[Seat]:
        return [seat for seat, member in self.members.items() if member.playing]

    @property
    def running(self) -> Game | None:
        return self.game if self.game and self.game.ended_at is None else None

    @property
    def due_at(self) -> int | None:
        """When something next happens with no command to cause it."""
        if game := self.running:
            if game.outage and game.unplaced:
                return game.outage.return_by
            return game.deadline if game.begun else game.starts_at
        return None if self.closed else self.gather_until
