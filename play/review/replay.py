"""Reading a finished game back from its events."""

from collections.abc import Collection
from datetime import datetime

import msgspec
from msgspec.structs import replace

from play.game import events as e
from play.game.values import ROOM_STREAM
from play.models import Board, Event, Game, Seat
from play.review.analysis import PlayedBoard
from play.review.timeline import Clock, Move, moves_of
from play.rooms import log, places

_decode = msgspec.json.Decoder(e.Event).decode


class Replay:
    """A finished game. Of the room's own events it reads only pauses and giving up, never chat."""

    def __init__(self, game: Game) -> None:
        assert game.ended_at
        self.game = game
        starts_at, ended_at = _moment(game.starts_at), _moment(game.ended_at)
        pauses, gave_up = list[tuple[int, int]](), dict[int, int]()
        during = Event.objects.filter(
            room=game.room_id, stream=ROOM_STREAM, at__range=(starts_at, ended_at)
        )
        for at, data in during.order_by("seq").values_list("at", "data"):
            match _decode(data):
                case e.Paused():
                    pauses.append((at, ended_at))
                case e.Resumed() if pauses:
                    pauses[-1] = (pauses[-1][0], at)
                case e.GaveUp(who):
                    gave_up[who] = at
        self._clock, self._gave_up = Clock(starts_at, pauses), gave_up
        self.seats = places.best_first(game)
        self.teams: dict[int, int] = {}
        self._late: dict[int, int] = {}  # by stream: a latecomer's board has a clock of its own
        if game.room.rules.classroom:  # no other needs the log, which in a large race is long
            past = log.load(game.room_id)[0].history[game.number - 1]
            self.teams = past.teams
            self._late = {past.seats[seat]: late for seat, late in past.late.items()}
        device_time = self.seats[0].time if game.offline else None
        self.duration = self._clock.at(ended_at) if device_time is None else device_time

    def moves(self, boards: Collection[Board]) -> dict[int, list[Move]]:
        """Each board's moves, keyed by its stream."""
        records: dict[int, list[e.Record]] = {board.stream: [] for board in boards}
        for record in log.read(self.game.room_id, streams=records):
            records[record.stream].append(record)
        return {stream: self._moves_of(stream, found) for stream, found in records.items()}

    def _moves_of(self, stream: int, records: list[e.Record]) -> list[Move]:
        late, moves = self._late.get(stream, 0), moves_of(records, self._clock)
        return [replace(move, time=max(0, move.time - late)) for move in moves] if late else moves

    def end_of(self, seat: Seat) -> int:
        if seat.time is not None:
            return seat.time
        moment = self._gave_up.get(seat.member.seat)
        end = self.duration if moment is None else self._clock.at(moment)
        return end - self._late.get(seat.board.stream, 0)

    def played_board(self, seat: Seat) -> PlayedBoard:
        puzzle, moves = self.game.puzzle, self.moves([seat.board])[seat.board.stream]
        return PlayedBoard(
            puzzle.value, puzzle.solution_grid, moves, self.end_of(seat), self._clock.paused
        )


def _moment(when: datetime) -> int:
    return round(when.timestamp() * 1000)
