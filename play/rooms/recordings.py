"""An earlier player's solve, to race against when nobody else is waiting."""

from collections.abc import Collection
from itertools import chain

from django.db.models import Q

from play.game.board import Board
from play.game.events import BoardEvent, Record
from play.game.modes import TEAM_MODES
from play.game.values import Deal, Recording
from play.models import Solve, clock
from play.rooms import log, script_detection
from play.rooms.deals import deal_of
from puzzles.library import answers, stock

MAX_TIME = 60 * 60_000
MAX_POINTS = 400
MAX_TRIED = 10


def find(kind: stock.Kind, users: Collection[int]) -> tuple[Deal, Recording] | None:
    """The latest fair solve by one person, of a puzzle that these users have not seen.

    One with an answer that they had lately is the last resort.
    """
    solves = (
        Solve.objects.fair()
        .filter(puzzle__in=stock.unseen(kind, users), dealt=True)
        .filter(time__lte=MAX_TIME)
        .exclude(mode__in=TEAM_MODES)
        .exclude(user__is_pupil=True)
        .select_related("puzzle", "game", "seat__board", "seat__member")
        .order_by("-pk")
    )
    recent = Q(puzzle__answer_key__in=answers.of_players(users))
    for solve in chain.from_iterable(solves.filter(q)[:MAX_TRIED] for q in (~recent, recent)):
        records = log.of_solve(solve)
        if solve.status == Solve.Status.COUNTED or _looks_human(solve, records):
            return _recording(solve, records)
    return None


def of_solve(solve: Solve) -> Recording:
    return _recording(solve, log.of_solve(solve))[1]


def _looks_human(solve: Solve, records: list[Record]) -> bool:
    """For a solve not yet checked. One from this very batch has moves still to be stored."""
    stored = bool(records) and clock.as_datetime(records[-1].at) == solve.finished_at
    return stored and not script_detection.suspicion(solve, records)


def _recording(solve: Solve, records: list[Record]) -> tuple[Deal, Recording]:
    deal = deal_of(solve.puzzle, dealt=True)
    board, started = Board.blank(deal.puzzle), round(solve.game.starts_at.timestamp() * 1000)
    progress = [(0, 0)]
    for record in records:
        assert isinstance(record.event, BoardEvent)
        board.apply(deal, record.seat, record.event)
        if board.filled() != progress[-1][1]:
            # The player's own clock keeps the pace of moves that they made offline.
            moment = min(record.at - started, record.elapsed or record.at, solve.time)
            progress.append((max(moment, progress[-1][0]), board.filled()))
    progress[-1] = (solve.time, board.filled())
    every = len(progress) // MAX_POINTS + 1
    return deal, Recording(solve.time, tuple(progress[::-every][::-1]))
