"""A finished game's page holds its replay, and fetches the review, which may need the engine."""

import msgspec
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play.game import view
from play.game.hints import worded
from play.models import Seat
from play.review.access import NotYetError, open_game
from play.review.findings_cache import findings_for
from play.review.moments import Narrator
from play.review.replay import Replay
from play.review.report import report
from play.review.timeline import Move
from play.review.wording import member_name
from play.web.engine_jobs import json_view
from play.web.refusals import refuse
from puzzles import engine
from puzzles.models import Puzzle
from puzzles.models.labels import clock_text

BOARDS_PER_PAGE = 12


@require_safe
@never_cache
def page(request: HttpRequest, code: str, number: int) -> HttpResponse:
    try:
        game = open_game(request, code, number)
    except NotYetError as error:
        return refuse(request, error, 403)
    replay = Replay(game)
    focus, racing = _focus(request, replay), game.room.rules.race
    racers = Paginator(replay.seats if racing else [], BOARDS_PER_PAGE)
    own_page = replay.seats.index(focus) // BOARDS_PER_PAGE + 1
    wall = racers.get_page(request.GET.get("page", own_page))
    address = reverse("review-findings", args=[game.room.code, number])
    puzzle, moves = game.puzzle.value, replay.moves({seat.board for seat in [focus, *wall]})
    data = {
        "puzzle": view.puzzle(puzzle),
        "duration": replay.duration,
        "focus": focus.board.stream,
        "moves": {
            stream: [_for_reader(puzzle, move) for move in moves[stream]] for stream in moves
        },
        "names": list(_partners(replay).items()),
        "review": f"{address}?seat={focus.member.seat}",
    }
    context = {
        "game": game,
        "title": game.puzzle.title if game.puzzle.status == Puzzle.Status.PUBLISHED else "",
        "duration": replay.duration,
        "focus": focus,
        "own": any(_is_mine(request, s) and s.board == focus.board for s in replay.seats),
        "seats": [(seat, _outcome(seat)) for seat in replay.seats],
        "wall": wall,
        "in_room": not game.room.rules.private
        and game.room.members.filter(user=request.user.pk or 0).exists(),
        "tiles": [(seat, _outcome(seat), replay.end_of(seat)) for seat in wall],
        "data": msgspec.to_builtins(data),
    }
    return render(request, "review/page.html", context)


@require_safe
@never_cache
@json_view
def findings(request: HttpRequest, code: str, number: int) -> object:
    try:
        game = open_game(request, code, number)
    except NotYetError as error:
        raise PermissionDenied from error
    replay = Replay(game)
    found = findings_for(request, replay, _focus(request, replay))
    narrator = Narrator(game.puzzle.value, game.puzzle.solution_grid, _partners(replay))
    return report(narrator, found, game.level)


def _for_reader(puzzle: engine.Puzzle, move: Move) -> object:
    """A move, with its hint worded in the reader's language."""
    if move.hint is None:
        return move
    return {**msgspec.structs.asdict(move), "hint": worded(puzzle, move.hint)}


def _focus(request: HttpRequest, replay: Replay) -> Seat:
    """The seat that the address names, or else the visitor's own, or else the winner's."""
    if wanted := request.GET.get("seat"):
        seats = [seat for seat in replay.seats if str(seat.member.seat) == wanted]
    else:
        seats = [seat for seat in replay.seats if _is_mine(request, seat)] or replay.seats
    if not seats:
        raise Http404
    return seats[0]


def _is_mine(request: HttpRequest, seat: Seat) -> bool:
    return seat.member.user_id == request.user.pk


def _partners(replay: Replay) -> dict[int, str]:
    shared = replay.game.room.rules.team
    return {seat.member.seat: member_name(seat.member) for seat in replay.seats if shared}


def _outcome(seat: Seat) -> str:
    if seat.time is not None:
        return clock_text(seat.time)
    # Removing a racer retires them too, but that was not their choice.
    return _("Gave up") if seat.gave_up and not seat.member.kicked else _("Unfinished")
