"""A host who watches every board: who may, and what they can tell of each player."""

from collections import defaultdict
from collections.abc import Collection
from itertools import islice

from msgspec import Struct

from play.game import commands as c
from play.game import events as e
from play.game import frames, ways
from play.game.board import Board
from play.game.refusal import Reason, require
from play.game.state import Game, Room
from play.game.values import Content, Deal, SeatNumber
from puzzles.engine.geometry import Cell
from puzzles.engine.puzzle import Grid
from puzzles.engine.steps import Technique

MOST_BOARDS = 100  # a larger race lists only some of its members to anyone
WRONG_AFTER = 20_000  # a wrong height that goes sooner was a slip, or a try
STUCK_WITHOUT_A_MOVE = 60_000
STUCK_WITHOUT_A_HEIGHT = 180_000  # however busy they are with their notes


def sees_boards(room: Room, seat: SeatNumber) -> bool:
    """The room's owner, and never whoever stands in for them."""
    return room.watched and seat == room.owner and not _plays(room, seat)


def _plays(room: Room, seat: SeatNumber) -> bool:
    """A racer who has ceased to be a player is still in the race that is running."""
    game = room.running
    racing = room.mode.rules.race and game is not None and seat in game.seats
    return room.members[seat].playing or racing


def watch_boards(room: Room, seat: SeatNumber, on: bool) -> list[e.Event]:
    require(room.mode.rules.many_boards, Reason.NOT_ALLOWED)
    _require_owner(room, seat)
    require(not (on and _plays(room, seat)), Reason.HOST_PLAYS)
    require(not on or len(room.players) <= MOST_BOARDS, Reason.TOO_MANY_BOARDS)
    return [] if room.watched == on else [e.Watched(on)]


def project(room: Room, seat: SeatNumber, command: c.Project | c.ShowPosition) -> list[e.Event]:
    """A `Project` of a board stores nothing. The engine looks at it, and `ShowPosition` follows."""
    _require_owner(room, seat)
    game = room.game
    if command.stream is None:
        return [e.Projected(None)] if game and game.projected else []
    require(sees_boards(room, seat), Reason.NOT_ALLOWED)
    require(game and game.begun and command.stream in game.boards, Reason.NOT_NOW)
    return [e.Projected(command.position)] if isinstance(command, c.ShowPosition) else []


def _require_owner(room: Room, seat: SeatNumber) -> None:
    require(seat == room.owner, Reason.NOT_OWNER if seat == room.host else Reason.NOT_HOST)


class Sight(Struct, frozen=True):
    """A copy of one board. A status changes as time passes, so it is worked out when it is sent."""

    deal: Deal
    stream: int
    team: int | None
    cells: tuple[Content, ...]
    grid: Grid  # its right heights
    supposed: frozenset[Cell]  # changed in an open trial
    hints: int
    solved: bool
    moved_at: dict[SeatNumber, int | None]  # None for a player who is out of the game
    advanced_at: int
    wrong_since: int | None

    def frame(self, technique: Technique | None, now: int) -> frames.WatchedBoard:
        wrong = [
            cell
            for cell, content in enumerate(self.cells)
            if content.height != self.grid[cell] and cell not in self.supposed
        ]
        pupils = [self._pupil(seat, wrong, now) for seat in self.moved_at]
        return frames.WatchedBoard(
            self.stream, self.team, list(self.cells), wrong, self.hints, technique, pupils
        )

    def _pupil(self, seat: SeatNumber, wrong: list[Cell], now: int) -> frames.Pupil:
        moved_at = self.moved_at[seat]
        if moved_at is None:
            return frames.Pupil(seat, "out", None)
        if self.solved:
            return frames.Pupil(seat, "solved", None)
        theirs = any(self.cells[cell].by == seat or self.team is None for cell in wrong)
        if theirs and self.wrong_since and now - self.wrong_since >= WRONG_AFTER:
            return frames.Pupil(seat, "wrong", self.wrong_since)
        if now - self.advanced_at >= STUCK_WITHOUT_A_HEIGHT:
            return frames.Pupil(seat, "stuck", min(self.advanced_at, moved_at))
        if now - moved_at >= STUCK_WITHOUT_A_MOVE:
            return frames.Pupil(seat, "stuck", moved_at)
        return frames.Pupil(seat, "moving", None)


def sights(room: Room, game: Game, streams: Collection[int] | None) -> list[Sight]:
    """The boards that somebody sits at. Only `view.boards` may call this."""
    wanted = set(islice(game.boards, MOST_BOARDS))  # the room may have grown since it was watched
    if streams is not None:
        wanted.intersection_update(streams)
    seated = defaultdict(list)
    for seat, stream in game.seats.items():
        if stream in wanted and not room.members[seat].kicked:
            seated[stream].append(seat)
    return [_sight(room, game, stream, seats) for stream, seats in sorted(seated.items())]


def _sight(room: Room, game: Game, stream: int, seats: list[SeatNumber]) -> Sight:
    board = game.boards[stream]
    return Sight(
        deal=game.deal,
        stream=stream,
        team=game.teams.get(stream),
        cells=tuple(board.cells),
        grid=ways.right_heights(board.cells, game.deal.solution),
        supposed=frozenset(
            cell for trials in board.trials.values() for trial in trials for cell in trial
        ),
        hints=board.hints,
        solved=board.solved,
        moved_at={seat: _moved_at(room, game, board, seat) for seat in seats},
        advanced_at=board.advanced_at,
        wrong_since=board.wrong_since,
    )


def _moved_at(room: Room, game: Game, board: Board, seat: SeatNumber) -> int | None:
    result = game.results.get(seat)
    out = result.time is None if result else not room.may_move(seat)
    return None if out else board.moved_at.get(seat, game.starts_at)
