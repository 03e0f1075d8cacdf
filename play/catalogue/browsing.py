"""Collections, and the page that starts a game of one puzzle."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from msgspec import structs

from play import limits, rooms
from play.catalogue import finding, following
from play.catalogue.starter_path import starter_path
from play.game.modes import CHOOSING_MODES, PRIVATE_MODES, Mode
from play.models import Room, Solve
from play.rooms.deals import deal_of
from play.web import guests
from play.web.repeats import once_per_press
from puzzles.library import access, storing
from puzzles.models import Puzzle


@require_safe
def collections(request: HttpRequest) -> HttpResponse:
    """Published puzzles that are in no collection are listed too, or nobody could find them."""
    loose = access.published_for(request.user).filter(placements=None).order_by("-pk")
    context = {
        "collections": finding.listed_collections(request).filter(technique=""),
        "path": starter_path(request),
        "page": finding.page_of(request, finding.with_progress(request, loose)),
    }
    return render(request, "catalogue/collections.html", context)


@require_safe
def collection(request: HttpRequest, pk: int) -> HttpResponse:
    found = finding.collection_for(request, pk)
    puzzles = finding.puzzles_of(request, found)
    page = finding.page_of(request, puzzles)
    context: dict[str, object] = {
        "collection": found,
        "page": page,
        "closed": finding.explain_closed(request, page),
        "solved": puzzles.filter(solved=True).count(),
        "next": puzzles.filter(is_open=True, solved=False).first(),
    }
    if found.technique:
        path = starter_path(request)
        step = next((each for each in path.steps if each.collection == found), None)
        context |= {"path": path, "step": step}
    return render(request, "catalogue/collection.html", context)


@once_per_press
@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HttpRequest, pk: int, key: str = "") -> HttpResponse:
    found = finding.puzzle_for(request, pk, key)
    if (mode := request.POST.get("mode", "")) in CHOOSING_MODES:
        following.remember_collection(request)
        return redirect(_start(request, found, Mode(mode)) or request.get_full_path())
    published = found.status == Puzzle.Status.PUBLISHED
    solves = Solve.objects.filter(user=request.user.pk or 0, puzzle__fingerprint=found.fingerprint)
    context = {
        "puzzle": found,
        "published": published,
        "collections": access.open_collections(request.user).filter(placements__puzzle=found),
        "solve": solves.select_related("game__room").last(),
        "unfinished": _unfinished(request, found),
    }
    return render(request, "catalogue/puzzle.html", context)


def _start(request: HttpRequest, found: Puzzle, mode: Mode) -> Room | None:
    if mode.rules.private and (room := _unfinished(request, found)):
        return room
    user = guests.player(request)
    limits.ROOMS.spend(user.pk, guests.address_of(request))
    if not storing.hand_out(found):
        return None
    deal = deal_of(found)
    if found.status != Puzzle.Status.PUBLISHED:  # a draft's title is not public
        deal = structs.replace(deal, title="", author="")
    return rooms.create(user, mode, deal)


def _unfinished(request: HttpRequest, found: Puzzle) -> Room | None:
    mine = Room.objects.filter(
        members__user=request.user.pk or 0, mode__in=PRIVATE_MODES, closed=False
    )
    return mine.filter(games__puzzle=found, games__ended_at=None).last()
