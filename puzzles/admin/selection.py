"""Which puzzles the bench shows, and which of them a page is about."""

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.curating import changes, exporting, exposure
from puzzles.models import Collection, Puzzle

_NEAR_COPIES_NAMED = 5


def visible_to_curators() -> QuerySet[Puzzle]:
    """The library, and the puzzles that were dealt or pasted.

    Curators play too, so this leaves out the stock, and any drawn daily or race's puzzle that is
    still under embargo.
    """
    shown = Puzzle.objects.unembargoed().filter(status=Puzzle.Status.UNLISTED)
    return Puzzle.objects.in_library() | shown


def chosen(request: HttpRequest) -> tuple[QuerySet[Puzzle], Collection | None]:
    """The puzzles that the list shows for this query, and the collection that it filters by.

    They are in the collection's order, or else in the list's chosen order, or else oldest first.
    """
    try:
        listed = admin.site.get_model_admin(Puzzle).get_changelist_instance(request).queryset
    except IncorrectLookupParameters:
        raise Http404 from None
    puzzles = visible_to_curators().filter(pk__in=listed.values("pk"))
    if collection := Collection.objects.filter(pk=request.GET.get("collection") or 0).first():
        return exporting.in_order(collection, puzzles), collection
    return listed if "o" in request.GET else puzzles.order_by("pk"), None


def set_status_and_report(
    request: HttpRequest, puzzles: QuerySet[Puzzle], status: Puzzle.Status
) -> None:
    """Change the puzzles' status, and tell the curator what happened."""
    ids = list(puzzles.values_list("pk", flat=True))
    held_back: set[int] = set()
    if status == Puzzle.Status.PUBLISHED and request.POST.get("publish") != "anyway":
        held_back = _warn_of_near_copies(request, puzzles)
    ids = [pk for pk in ids if pk not in held_back]
    changed, refused = changes.set_status(ids, status, request.user.pk)
    if changed or not (refused or held_back):
        done = ngettext(
            "{count} puzzle is now: {status}.", "{count} puzzles are now: {status}.", changed
        )
        messages.success(request, done.format(count=changed, status=status.label))
    for reason, count in refused.items():
        messages.error(
            request, _("{reason} Unchanged: {count}.").format(reason=reason, count=count)
        )


def _warn_of_near_copies(request: HttpRequest, puzzles: QuerySet[Puzzle]) -> set[int]:
    """Returns the numbers of the puzzles that would give a closed one away."""
    near_copies = exposure.NearCopies()
    unpublished = Puzzle.objects.filter(pk__in=puzzles.values("pk")).exclude(
        status=Puzzle.Status.PUBLISHED
    )
    found = [(each, closed) for each in unpublished if (closed := near_copies.given_away_by(each))]
    message = _(
        "Not published: {name}. {warning} Add it to a collection that is closed too, or publish "
        "it anyway from its own page."
    )
    for puzzle, closed in found[:_NEAR_COPIES_NAMED]:
        name = changes.name_of(puzzle)
        messages.warning(request, message.format(name=name, warning=closed.warning))
    if more := len(found[_NEAR_COPIES_NAMED:]):
        messages.warning(request, _("More near-copies not published: {count}.").format(count=more))
    return {puzzle.pk for puzzle, _closed in found}
