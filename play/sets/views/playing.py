"""Lists of sets, a set's page, and "Start", which is the only way to its clues."""

from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from play import attempts, limits
from play.learn.catalogue import LESSONS
from play.models.sets import Stage, is_curator
from play.models.users import User
from play.sets import cards, finding, grid, listing
from play.sets.context import SetContext, round_ends_at
from play.web import guests
from play.web.refusals import refuse, refuse_access
from puzzles.engine.steps import Technique
from puzzles.library import access
from puzzles.models.labels import clock_text

SETS_PER_PAGE = 30


@require_safe
@finding.or_sign_in
def index(request: HttpRequest, code: str = "") -> HttpResponse:
    """One group's sets, or else the site's and those of all the visitor's groups."""
    group = finding.group_for(request, code) if code else None
    where = {"group": group} if group else {}
    closed = Paginator(listing.closed(request.user, **where), SETS_PER_PAGE)
    context = {
        "group": group,
        "manages": group.has_owner(request.user) if group else is_curator(request.user),
        "unclosed": listing.unclosed(request.user, **where),
        "page": closed.get_page(request.GET.get("page")),
    }
    return render(request, "sets/index.html", context)


@require_safe
@finding.or_sign_in
def page(request: HttpRequest, code: str) -> HttpResponse:
    found = finding.set_for(request, code)
    entry = found.entries.filter(user=request.user.pk or 0).first()
    listed = cards.of_set(found, request.user)
    context = {
        "set": found,
        "cards": listed,
        "entry": entry,
        "manages": found.is_managed_by(request.user),
        "lesson": LESSONS[Technique(found.technique)] if found.technique else None,
        "needs_account": not isinstance(request.user, User) or request.user.is_guest,
        "is_being_made": any(card.place.puzzle is None for card in listed),
    }
    if entry and found.is_contest and found.stage is Stage.CLOSED:
        context |= {"place": grid.place_of(entry), "entrants": found.entries.count()}
    if found.stage is Stage.OPEN and (ends_at := round_ends_at(found, request.user)):
        left = (ends_at - timezone.now()) // timedelta(milliseconds=1)
        if left > 0 and any(card.can_start or card.running for card in listed):
            context |= {"left": left, "left_text": clock_text(left)}
    if found.stage in (Stage.COMING, Stage.OPEN):
        changes_at = found.opens_at if found.stage is Stage.COMING else found.closes_at
        context["changes_in"] = (changes_at - timezone.now()) // timedelta(milliseconds=1)
    return render(request, "sets/set.html", context)


@require_POST
def start(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    found = finding.set_for(request, code)
    context = SetContext(get_object_or_404(found.puzzles.exclude(puzzle=None), pk=pk))
    user = request.user
    if isinstance(user, User) and (game := attempts.unfinished(user, context)):
        return redirect(game.room)
    if found.stage is Stage.CLOSED and "open" in request.POST:  # a page that was left open
        messages.info(request, _("This set has closed. A game started now is only practice."))
        return redirect(found)
    if reason := context.why_closed(user):
        return refuse(request, reason, 403)
    if barriers := access.barriers_to_puzzle(user, context.puzzle):
        return refuse_access(request, barriers, found.get_absolute_url())
    assert isinstance(user, User)
    limits.ROOMS.spend(user.pk, guests.address_of(request))
    return redirect(attempts.start(user, context))
