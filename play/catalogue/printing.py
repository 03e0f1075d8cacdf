"""Puzzles on paper for players. Only a worksheet's key holds answers."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from play import limits
from play.catalogue import finding
from play.game.events import Dealt
from play.game.refusal import Reason, require
from play.game.values import ROOM_STREAM
from play.rooms import log, start_clock
from play.web import guests
from play.web.addresses import room_for
from play.web.refusals import ClosedError
from puzzles.curating.exporting import sheet_of
from puzzles.models import Puzzle, Sighting
from puzzles.printing import Sheet, render_pdf
from puzzles.web import public_url

PRINTS = limits.Limit(
    "prints",
    gettext_lazy("You have printed a great deal in a short time."),
    per_player=30,
    per_address=300,
)


@require_safe
def puzzle(request: HttpRequest, pk: int) -> HttpResponse:
    found = finding.puzzle_for(request, pk)
    return pdf(request, [_sheet(request, found)], f"puzzle-{found.pk}")


@require_safe
def collection(request: HttpRequest, pk: int) -> HttpResponse:
    """One page of a collection, as the visitor sees it."""
    found = finding.collection_for(request, pk)
    page = finding.page_of(request, finding.puzzles_of(request, found))
    numbered = enumerate(page, page.start_index())
    sheets = [_sheet(request, each, number) for number, each in numbered if each.is_open]
    if not sheets:
        raise ClosedError(_("None of these puzzles is open to you now."))
    return pdf(request, sheets, f"collection-{found.pk}", found.title)


@require_safe
def game(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """The puzzle of a game that has begun, for the members of its room."""
    room, user_id = room_for(request, code), request.user.pk or 0
    require(room.members.filter(user=user_id), Reason.PRIVATE)
    played = get_object_or_404(room.games.select_related("puzzle"), number=number)
    if played.starts_at > timezone.now():
        raise Http404
    found = played.puzzle
    finding.require_open(request, found)
    if not Sighting.objects.filter(user=user_id, fingerprint=found.fingerprint):
        finding.require_unembargoed(found)
    start_clock(room)
    # The game has the credits that its players saw, which are not always the stored ones.
    events = (record.event for record in log.read(room.pk, streams=[ROOM_STREAM]))
    deal = [event.deal for event in events if isinstance(event, Dealt)][number - 1]
    found.title, found.author = deal.title, deal.author
    return pdf(request, [_sheet(request, found)], f"{room.code}-{number}")


def _sheet(request: HttpRequest, found: Puzzle, number: int | None = None) -> Sheet:
    path = found.get_absolute_url() if found.status == Puzzle.Status.PUBLISHED else found.keyed_url
    return sheet_of(found, public_url(request, path), number)


def pdf(
    request: HttpRequest, sheets: Sequence[Sheet], name: str, title: str = "", **options: Any
) -> HttpResponse:
    """`options` are those of `render_pdf`."""
    PRINTS.spend(request.user.pk, guests.address_of(request))
    paper = "letter" if request.GET.get("paper") == "letter" else "a4"
    options = {"paper": paper, "per_page": 4 if sheets[1:] else 1} | options
    content = render_pdf(sheets, title=title, **options)
    disposition = f'inline; filename="skyscrapers-{name}.pdf"'
    return HttpResponse(content, "application/pdf", headers={"Content-Disposition": disposition})
