"""A room at one moment: its members, and the game that they are playing."""

from dataclasses import replace
from typing import Literal

from msgspec import Struct

from play.game.board import Board
from play.game.events import Opened, Options
from play.game.modes import Mode, Rules
from play.game.values import NOBODY, Deal, Ending, Recording, SeatNumber

Phase = Literal["countdown", "playing", "over"]


class Member(Struct):
    playing: bool
    ready: bool = False
    kicked: bool = False
    named_by_host: bool = False
    score: int = 0
    series_score: int = 0
    spoke_at: list[int] = []
    commands: int = 0  # how many of their commands are stored, not counting moves


class Result(Struct, frozen=True):
    time: int | None = None
    place: int | None = None
    gave_up: bool = False
    cells: int = 0
    points: int = 0
    removed: bool = False  # the host kicked them, which does not count as giving up


class PastGame(Struct, frozen=True):
    """What the standings, and a move that comes too late, need of a game that has ended."""

    number: int
    series: int
    ending: Ending
    seats: dict[SeatNumber, int]
    results: dict[SeatNumber, Result]


class Outage(Struct, frozen=True):
    since: int
    until: int
    return_by: int


class ChatMessage(Struct, frozen=True):
    seat: SeatNumber
    text: str
    at: int


class Game(Struct):
    number: int
    deal: Deal
    starts_at: int
    deadline: int | None
    recording: Recording | None
    boards: dict[int, Board] = {}  # by stream
    seats: dict[SeatNumber, int] = {}  # the stream of the board that each sits at
    results: dict[SeatNumber, Result] = {}
    begun: bool = False
    ended_at: int | None = None
    paused_at: int | None = None
    paused_for: int = 0
    was_paused: bool = False
    device_clock: int = 0  # in an offline game, what the player's device read at the latest move
    outage: Outage | None = None  # the latest
    # The times of finishers who get no place until the other racers are back from the outage.
    unplaced: dict[SeatNumber, int] = {}

    @property
    def phase(self) -> Phase:
        if self.ended_at is not None:
            return "over"
        return "playing" if self.begun else "countdown"

    def clock(self, now: int) -> int:
        return now - self.starts_at - self.paused_for

    def is_done(self, seat: SeatNumber) -> bool:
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
    later_deals: tuple[Deal, ...] = ()  # those that follow `next_deal`
    position: int = 0
    seq: int = 0
    last_at: int = 0
    host: SeatNumber = NOBODY
    maker: SeatNumber = NOBODY
    # The maker, or whoever they handed the room to. Any other host only stands in for the owner.
    owner: SeatNumber = NOBODY
    members: dict[SeatNumber, Member] = {}
    chat: list[ChatMessage] = []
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
        return cls(event.mode, event.options, event.first, event.quick, event.later)

    @property
    def rules(self) -> Rules:
        """The mode's rules, less what the terms of the present game forbid."""
        if terms := self.game.deal.terms if self.game else None:
            return replace(
                self.mode.rules, hints=terms.hints, pause=terms.pause, stored=terms.stored
            )
        return self.mode.rules

    @property
    def players(self) -> list[SeatNumber]:
        return [seat for seat, member in self.members.items() if member.playing]

    @property
    def running(self) -> Game | None:
        return self.game if self.game and self.game.ended_at is None else None

    @property
    def due_at(self) -> int | None:
        """The next moment at which something happens without a command, such as a deadline."""
        if game := self.running:
            if game.outage and game.unplaced:
                return game.outage.return_by
            return game.deadline if game.begun else game.starts_at
        return None if self.closed else self.gather_until
