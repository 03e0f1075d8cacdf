"""Choosing a set's puzzles. An owner is shown only the clues of those that they chose."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from play import limits
from play.models import PuzzleSet
from play.models.users import User
from play.sets import bounds, filling, finding, picking
from play.sets.bounds import SetError
from play.sets.forms import ChooseForm, GenerateForm, PasteForm, PointsForm
from play.sets.picking import Pick
from play.web import guests
from play.web.repeats import once_per_press
from puzzles.curating.exporting import in_order
from puzzles.library import access
from puzzles.models import Collection, Puzzle

PER_PAGE = 60


@once_per_press
@require_http_methods(["GET", "HEAD", "POST"])
def puzzles(request: HttpRequest, code: str) -> HttpResponse:
    found, owner = finding.managed_set(request, code)
    if found.has_opened:
        return _too_late(request, found)
    pasted = "text" in request.POST
    generate = GenerateForm(None if pasted else request.POST or None, auto_id="generate-%s")
    paste = PasteForm(request.POST if pasted else None, auto_id="paste-%s")
    form = paste if pasted else generate
    if form.is_valid():
        try:
            if pasted:
                _add_pasted(request, found, owner, paste)
            else:
                _add_generated(request, found, owner, generate)
            return redirect("set-puzzles", code)
        except (SetError, limits.LimitError) as error:
            form.add_error(None, str(error))
    context = {
        "set": found,
        "places": found.puzzles.select_related("puzzle"),
        "generate": generate,
        "paste": paste,
        "collections": _collections(owner, found),
        "has_own": owner.own_puzzles.exists(),
        "most_points": bounds.MAX_POINTS,
    }
    return render(request, "sets/puzzles.html", context)


def _too_late(request: HttpRequest, found: PuzzleSet) -> HttpResponse:
    messages.error(request, _("This set has opened, so its puzzles must stay as they are."))
    return redirect(found)


def _add_generated(request: HttpRequest, to: PuzzleSet, owner: User, form: GenerateForm) -> None:
    kind, count = form.kind, form.cleaned_data["count"]
    if reason := access.why_shape_closed(owner, kind.variant, kind.size):
        raise SetError(reason)
    picking.require_room(to, count)
    for _puzzle in range(count):
        bounds.GENERATED.spend(owner.pk, guests.address_of(request))
    picking.add_generated(to, kind, count, form.cleaned_data["points"])
    filling.fill(to.puzzles.all())


def _add_pasted(request: HttpRequest, to: PuzzleSet, owner: User, form: PasteForm) -> None:
    entries = picking.read_paste(form.cleaned_data["text"])
    picking.require_room(to, len(entries))
    for _entry in entries:
        limits.SEARCHES.spend(owner.pk, guests.address_of(request))
    picking.add_chosen(to, owner, picking.prove(entries, owner), form.cleaned_data["points"])


def _collections(owner: User, of: PuzzleSet) -> QuerySet[Collection]:
    filled = Collection.objects.filter(placements__puzzle__status=Puzzle.Status.PUBLISHED)
    collections = access.open_collections(owner).filter(pk__in=filled)
    return collections.filter(technique="") if of.group else collections


@once_per_press
@require_http_methods(["GET", "HEAD", "POST"])
def from_collection(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    found, owner = finding.managed_set(request, code)
    collection = get_object_or_404(_collections(owner, found), pk=pk)
    published = access.playable_by(owner).filter(status=Puzzle.Status.PUBLISHED)
    among = in_order(collection, published.filter(pk__in=picking.free_for(owner)))
    among = among.exclude(set_puzzles__set=found)
    return _choose(
        request, found, collection.title, among, lambda each: Pick(each, each.title, each.author)
    )


@once_per_press
@require_http_methods(["GET", "HEAD", "POST"])
def from_editor(request: HttpRequest, code: str) -> HttpResponse:
    found, owner = finding.managed_set(request, code)
    own = owner.own_puzzles.filter(puzzle__in=picking.free_for(owner))
    among = own.exclude(puzzle__set_puzzles__set=found).select_related("puzzle").order_by("-pk")
    return _choose(
        request, found, _("Your own puzzles"), among, lambda each: Pick(each.puzzle, each.title)
    )


def _choose(
    request: HttpRequest,
    found: PuzzleSet,
    heading: str,
    among: QuerySet[Any],
    pick_of: Callable[[Any], Pick],
) -> HttpResponse:
    assert isinstance(request.user, User)
    if found.has_opened:
        return _too_late(request, found)
    form = ChooseForm(request.POST or None, among)
    if form.is_valid():
        picks = [pick_of(each) for each in form.cleaned_data["chosen"]]
        try:
            picking.add_chosen(found, request.user, picks, form.cleaned_data["points"])
            return redirect("set-puzzles", found.code)
        except SetError as error:
            form.add_error(None, str(error))
    page = Paginator(among, PER_PAGE).get_page(request.GET.get("page"))
    ticked = request.POST.getlist("chosen")
    context = {
        "set": found,
        "heading": heading,
        "form": form,
        "page": page,
        "choices": [(str(each.pk), pick_of(each), str(each.pk) in ticked) for each in page],
    }
    return render(request, "sets/choose.html", context)


@require_POST
def change(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    """Remove one puzzle, or set its points."""
    found, _owner = finding.managed_set(request, code)
    form = PointsForm(request.POST)
    try:
        if "remove" in request.POST:
            picking.remove(found, pk)
        elif form.is_valid():
            picking.set_points(found, pk, form.cleaned_data["points"])
            messages.success(request, _("The points have been saved."))
        else:
            raise SetError(form.errors["points"][0])
    except SetError as error:
        messages.error(request, str(error))
    return redirect(found) if found.has_opened else redirect("set-puzzles", code)
