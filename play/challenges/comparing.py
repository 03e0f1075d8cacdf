"""The challenger's solve and one taker's: both replays, and where each gained time."""

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from play.challenges.context import ChallengeContext
from play.challenges.views import open_challenge
from play.game import view
from play.models import Solve
from play.review import comparison
from play.review.access import NotYetError, require_over
from play.review.findings_cache import findings_for
from play.review.replay import Replay
from play.web.engine_jobs import json_view
from play.web.refusals import refuse


@require_safe
def page(request: HttpRequest, key: str, attempt: int) -> HttpResponse:
    link = open_challenge(request, key)
    try:
        solves = _both(request, link, attempt)
    except NotYetError as error:
        return refuse(request, error, 403)
    moves = [
        [move for move in played.moves if not move.hint]
        for played in (Replay(solve.game).played_board(solve.seat) for solve in solves)
    ]
    data = {
        "puzzle": view.puzzle(link.puzzle.value),
        "duration": max(solve.time for solve in solves),
        "moves": moves,
    }
    context = {"link": link, "solves": solves, "data": msgspec.to_builtins(data)}
    return render(request, "challenges/comparison.html", context | {"attempt": attempt})


@require_safe
@json_view
def gains(request: HttpRequest, key: str, attempt: int) -> object:
    try:
        solves = _both(request, open_challenge(request, key), attempt)
    except NotYetError as error:
        raise PermissionDenied from error
    first, second = solves
    found = [findings_for(request, Replay(solve.game), solve.seat) for solve in solves]
    splits = comparison.splits(found[0], first.time, found[1], second.time)
    context = {
        "first": first,
        "second": second,
        "splits": splits,
        "widest": max((split.gap for split in splits), default=0),
        "complete": all(each.complete for each in found),
    }
    return {"html": render_to_string("challenges/gains.html", context).strip()}


def _both(request: HttpRequest, link: ChallengeContext, attempt: int) -> tuple[Solve, Solve]:
    if not link.shows_results_to(request.user):
        raise NotYetError(_("The replays open once you have solved this challenge."))
    shown = link.attempts_shown_to(request.user).filter(pk=attempt).values("game")
    solves = Solve.objects.select_related("user", "game__room", "game__puzzle", "seat__board")
    taken = get_object_or_404(solves, game__in=shown, game__room__closed=False)
    require_over(request, link.solve.game)
    return link.solve, taken
