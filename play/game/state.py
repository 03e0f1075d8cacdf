"""A room at one moment: its members, and the game that they are playing."""

from dataclasses import replace
from typing import Literal

from msgspec import Struct

from play.game.board import Board
from play.game.events import Opened, Options
from play.game.modes import Mode, Rules
from play.game.values import NOBODY, Deal, Ending, Position, Recording, SeatNumber

Phase = Literal["countdown", "playing", "over"]

PRACTICE_LASTS = 12 * 3_600_000  # if its host never ends it
QUICK_PLACES, QUICK_MEMBERS = 100, 300  # strangers gain nothing from a larger field


class Member(Struct):
    playing: bool
    ready: bool = False
    kicked: bool = False
    named_by_host: bool = False
    score: int = 0
    series_score: int = 0
    spoke_at: list[int] = []
    commands: int = 0  # how many of their commands are stored, not counting moves
    team: int = 0  # from 1, for a player in a room of teams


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
    teams: dict[int, int] = {}  # as in `Game`
    late: dict[SeatNumber, int] = {}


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
    solved: set[int] = set()  # the streams of solved boards whose players have yet to be told so
    begun: bool = False
    changed_at: int = 0  # when it began, or had its latest finish or outage
    ended_at: int | None = None
    paused_at: int | None = None
    paused_for: int = 0
    was_paused: bool = False
    device_clock: int = 0  # in an offline game, what the player's device read at the latest move
    outage: Outage | None = None  # the latest
    # The times of finishers who get no place until the other racers are back from the outage.
    unplaced: dict[SeatNumber, int] = {}
    teams: dict[int, int] = {}  # the team at each board, by stream
    late: dict[SeatNumber, int] = {}  # in a practice, the clock when each latecomer got a board
    watchers: set[SeatNumber] = set()  # the hosts who could see every board of it
    projected: Position | None = None

    @property
    def phase(self) -> Phase:
        if self.ended_at is not None:
            return "over"
        return "playing" if self.begun else "countdown"

    def clock(self, now: int) -> int:
        return now - self.starts_at - self.paused_for

    def is_done(self, seat: SeatNumber) -> bool:
        return seat in self.results or seat in self.unplaced

    def at_board(self, stream: int) -> list[SeatNumber]:
        return [seat for seat, board in self.seats.items() if board == stream]

    def open_teams(self) -> dict[int, int]:
        """The stream of each team that is still solving."""
        return {team: s for s, team in self.teams.items() if not self.boards[s].solved}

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
    unseen: bool = False  # a page dealt its first game, whose clues are yet to be sent
    position: int = 0
    seq: int = 0
    last_at: int = 0
    host: SeatNumber = NOBODY
    maker: SeatNumber = NOBODY
    # The maker, or whoever they handed the room to. Any other host only stands in for the owner.
    owner: SeatNumber = NOBODY
    watched: bool = False  # the owner sees every board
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
        return cls(event.mode, event.options, event.first, event.quick, event.later, event.unseen)

    @property
    def rules(self) -> Rules:
        """The mode's rules, less what the terms of the present game forbid."""
        if terms := self.game.deal.terms if self.game else None:
            return replace(
                self.mode.rules, hints=terms.hints, pause=terms.pause, stored=terms.stored
            )
        return (
            replace(self.mode.rules, places=QUICK_PLACES, members=QUICK_MEMBERS)
            if self.quick
            else self.mode.rules
        )

    @property
    def players(self) -> list[SeatNumber]:
        return [seat for seat, member in self.members.items() if member.playing]

    @property
    def running(self) -> Game | None:
        return self.game if self.game and self.game.ended_at is None else None

    def may_move(self, seat: SeatNumber) -> bool:
        """Giving up a place counts at once, except in a race, where it counts from the next."""
        return self.members[seat].playing or self.mode.rules.race

    def has_board_for(self, seat: SeatNumber) -> bool:
        """Whether a player who is not in the running game may sit down at it."""
        game, rules = self.running, self.mode.rules
        if game is None or seat in game.seats or not rules.latecomers:
            return False
        return not rules.teams or (seat not in game.watchers and bool(game.open_teams()))

    @property
    def due_at(self) -> int | None:
        """The next moment at which something happens without a command, such as a deadline."""
        if game := self.running:
            if game.outage and game.unplaced:
                return game.outage.return_by
            if game.begun and self.mode.rules.practice:
                return game.starts_at + PRACTICE_LASTS
            return game.deadline if game.begun else game.starts_at
        return None if self.closed else self.gather_until
