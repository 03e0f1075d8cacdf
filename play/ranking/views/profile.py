import re
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from play.models import Solve
from play.models.users import User
from play.ranking import charts, eligibility, history, leaderboards, people
from puzzles.library import stock
from puzzles.models import labels

KINDS = {"-".join(map(str, kind)): kind for kind in stock.KINDS}


@require_safe
def me(request: HttpRequest) -> HttpResponse:
    """One's own history. A guest has no other address for it."""
    if not isinstance(request.user, User):
        return render(request, "ranking/no_profile.html", {"own": True})
    if not request.user.is_guest:
        return redirect(people.profile_url(request.user))
    return _history(request, request.user)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = people.find(name, request.user.pk)
    if player is None:
        return render(request, "ranking/no_profile.html", status=404)
    return _history(request, player)


def _history(request: HttpRequest, player: User) -> HttpResponse:
    before = request.GET.get("before")
    if before is not None and not re.fullmatch("[0-9]{1,18}", before):
        raise BadRequest("There is no such page of solves.")
    own = request.user.pk == player.pk
    context = {
        "player": player,
        "own": own,
        "older": before is not None,
        "page": history.page(player, request.user.pk, None if before is None else int(before)),
    }
    if before is None:
        context |= _overview(player, KINDS.get(request.GET.get("times", "")))
        if own:
            context["unfinished"] = history.unfinished(player)
            context["held"] = player.solves.filter(status=Solve.Status.HELD).exists()
    return render(request, "ranking/profile.html", context)


def _overview(player: User, charted: stock.Kind | None) -> dict[str, Any]:
    ratings, alone = history.rating_history(player), history.solved_alone(player)
    if charted is None and (latest := alone.first()):
        charted = eligibility.kind_of(latest)
    names = {kind: name for name, kind in KINDS.items()}
    bests = {best.kind: best for best in history.bests(player)}
    context = {
        "solves": history.solves_of(player, None).count(),
        "streak": history.streak(player),
        "rating": ratings[-1] if ratings else None,
        "bests": [
            (best, names[kind], leaderboards.times(kind).url) for kind, best in bests.items()
        ],
    }
    if ratings:
        context["rating_chart"] = charts.of_ratings(ratings)
    if charted and (solves := list(alone.filter(**charted._asdict())[: history.CHARTED])):
        context["charted"] = labels.describe(*charted)
        context["time_chart"] = charts.of_times(solves[::-1], bests.get(charted))
    return context
