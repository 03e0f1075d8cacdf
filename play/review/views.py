"""A finished game's page holds its replay, and fetches the review, which may need the engine."""

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from play import attempts
from play.game import view
from play.game.hints import worded
from play.game.modes import Rules
from play.models import Game, Seat
from play.review.access import NotYetError, open_game
from play.review.findings_cache import findings_for
from play.review.moments import Narrator
from play.review.replay import Replay
from play.review.report import report
from play.review.timeline import Move
from play.review.wall import Wall
from play.review.wording import member_name
from play.web.addresses import is_owner
from play.web.engine_jobs import json_view
from play.web.refusals import refuse
from puzzles import engine
from puzzles.models import Puzzle
from puzzles.models.labels import clock_text


@require_safe
def page(request: HttpRequest, code: str, number: int) -> HttpResponse:
    try:
        game = open_game(request, code, number)
    except NotYetError as error:
        return refuse(request, error, 403)
    replay, rules = _replay(request, game), game.room.rules
    focus, firsts = _focus(request, replay), dict[int, Seat]()
    for seat in replay.seats:
        firsts.setdefault(seat.board_id, seat)
    boards = list((firsts | {focus.board_id: focus}).values())  # a seat at each
    on_wall = rules.race or (rules.practice and len(boards) > 1)
    wall = Wall.of(boards if on_wall else [], focus, request.GET.get("page"))
    address = reverse("review-findings", args=[game.room.code, number])
    puzzle, moves = game.puzzle.value, replay.moves({seat.board for seat in [focus, *wall.seats]})
    duration = replay.duration
    if rules.practice:  # it may have stood open for hours after these boards were last touched
        ends = [seat.time for seat in [focus, *wall.seats] if seat.time is not None]
        duration = max([*ends, *(move.time for each in moves.values() for move in each)], default=0)
    partners = _partners(replay, focus).items()
    data = {
        "puzzle": view.puzzle(puzzle),
        "duration": duration,
        "focus": focus.board.stream,
        "moves": {
            stream: [_for_reader(puzzle, move) for move in moves[stream]] for stream in moves
        },
        "names": list(partners),
        "review": f"{address}?seat={focus.member.seat}",
    }
    context = {
        "game": game,
        "title": game.puzzle.title if game.puzzle.status == Puzzle.Status.PUBLISHED else "",
        "duration": duration,
        "focus": focus,
        "own": any(_is_mine(request, s) and s.board == focus.board for s in replay.seats),
        "seats": [(seat, _name(replay, seat), _outcome(seat, rules)) for seat in boards],
        "partners": partners,
        "context": attempts.context_of(game) if rules.private and not game.daily else None,
        "wall": wall,
        "in_room": not game.room.rules.private
        and game.room.members.filter(user=request.user.pk or 0).exists(),
        "tiles": [
            (seat, _name(replay, seat), _outcome(seat, rules), min(replay.end_of(seat), duration))
            for seat in wall.seats
        ],
        "data": msgspec.to_builtins(data),
    }
    return render(request, "review/page.html", context)


@require_safe
@json_view
def findings(request: HttpRequest, code: str, number: int) -> object:
    try:
        game = open_game(request, code, number)
    except NotYetError as error:
        raise PermissionDenied from error
    replay = _replay(request, game)
    focus = _focus(request, replay)
    found = findings_for(request, replay, focus)
    narrator = Narrator(game.puzzle.value, game.puzzle.solution_grid, _partners(replay, focus))
    return report(narrator, found, game.level)


def _replay(request: HttpRequest, game: Game) -> Replay:
    """A practice's boards stay private afterwards, except from the room's owner."""
    replay = Replay(game)
    if game.room.rules.practice and not is_owner(request, game.room):
        replay.seats = [seat for seat in replay.seats if _is_mine(request, seat)]
    return replay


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
    return seat.member.user_id == (request.user.pk or 0)


def _partners(replay: Replay, focus: Seat) -> dict[int, str]:
    """Those at a shared board, and any who worked on it before they went to another team."""
    if not replay.game.room.rules.team:
        return {}
    moves = replay.moves([focus.board])[focus.board.stream] if replay.teams else []
    movers = {move.seat for move in moves}
    return {
        seat.member.seat: member_name(seat.member)
        for seat in replay.seats
        if seat.board_id == focus.board_id or seat.member.seat in movers
    }


def _name(replay: Replay, seat: Seat) -> str:
    """Of the board that this seat is at."""
    team = replay.teams.get(seat.board.stream)
    return _("Team {team}").format(team=team) if team else member_name(seat.member)


def _outcome(seat: Seat, rules: Rules) -> str:
    if seat.time is not None:
        return clock_text(seat.time)
    if rules.practice:
        return _("Practised")
    # Removing a racer retires them too, but that was not their choice.
    return _("Gave up") if seat.gave_up and not seat.member.kicked else _("Unfinished")
