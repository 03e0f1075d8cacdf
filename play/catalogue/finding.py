"""What a visitor may see of the catalogue, and why not."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from play.models import Solve
from play.rooms.refusals import require_access
from play.web.refusals import ClosedError
from puzzles.curating.exporting import in_order
from puzzles.library import access
from puzzles.models import Audience, Collection, Embargo, Puzzle

PER_PAGE = 60


def puzzle_for(request: HttpRequest, pk: int, key: str = "") -> Puzzle:
    """A published puzzle, or any that a printed key names."""
    proved = Puzzle.objects.exclude(status=Puzzle.Status.STOCK).exclude(solution="")
    puzzle = get_object_or_404(proved, pk=pk)
    if key:
        if not constant_time_compare(key, puzzle.key):
            raise Http404
    elif puzzle.status == Puzzle.Status.RETIRED:
        raise ClosedError(_("This puzzle has been retired."), 410)
    elif puzzle.status != Puzzle.Status.PUBLISHED:
        raise Http404
    require_open(request, puzzle)
    require_unembargoed(puzzle)
    return puzzle


def require_open(request: HttpRequest, puzzle: Puzzle) -> None:
    require_access(access.barriers_to_puzzle(request.user, puzzle))


def require_unembargoed(puzzle: Puzzle) -> None:
    if Embargo.objects.holds(puzzle.fingerprint):
        message = _("This puzzle is set aside for a race, a daily or a set. It will be back.")
        raise ClosedError(message)


def collection_for(request: HttpRequest, pk: int) -> Collection:
    collection = get_object_or_404(Collection, pk=pk)
    require_access(access.barriers_to_collection(request.user, collection))
    return collection


def listed_collections(request: HttpRequest) -> QuerySet[Collection]:
    """Adds `total`, `solved` and `is_open`. A group's collection is listed only to its members."""
    return collections_for(request.user.pk or 0, *access.circles(request.user))


def collections_for(solver: int, audiences: tuple[str, ...], member: int) -> QuerySet[Collection]:
    published = Q(placements__puzzle__status=Puzzle.Status.PUBLISHED)
    solves = Solve.objects.filter(user=solver)
    solved = Q(placements__puzzle__fingerprint__in=solves.values("puzzle__fingerprint"))
    is_open = Exists(
        Collection.objects.filter(access.open_to(audiences, member), pk=OuterRef("pk"))
    )
    return (
        Collection.objects.filter(is_open | Q(audience=Audience.ACCOUNTS))
        .annotate(
            is_open=is_open,
            total=Count("placements", filter=published),
            solved=Count("placements", filter=published & solved),
        )
        .filter(total__gt=0)
        .order_by("title")
    )


def puzzles_of(request: HttpRequest, collection: Collection) -> QuerySet[Any]:
    published = Puzzle.objects.filter(status=Puzzle.Status.PUBLISHED)
    return with_progress(request, in_order(collection, published))


def with_progress(request: HttpRequest, puzzles: QuerySet[Puzzle]) -> QuerySet[Any]:
    """Adds `solved` and `is_open`. Only one that is open may be shown or named."""
    return puzzles.annotate(
        is_open=Exists(access.published_for(request.user).filter(pk=OuterRef("pk"))),
        solved=Exists(_solves(request).filter(puzzle__fingerprint=OuterRef("fingerprint"))),
    )


def page_of(request: HttpRequest, puzzles: QuerySet[Puzzle]) -> Page[Any]:
    return Paginator(puzzles, PER_PAGE).get_page(request.GET.get("page"))


def explain_closed(request: HttpRequest, page: Page[Any]) -> list[access.Barriers]:
    """Sets `barriers` on each closed puzzle of an open collection, and returns each kind once.

    Only a rule for its variant and size can close such a puzzle, or else an embargo.
    """
    closed = [puzzle for puzzle in page if not puzzle.is_open]
    shapes = sorted({(puzzle.variant, puzzle.size) for puzzle in closed})
    by_shape = {shape: access.barriers_to_shape(request.user, *shape) for shape in shapes}
    for puzzle in closed:
        puzzle.barriers = by_shape[puzzle.variant, puzzle.size]
    return list(filter(None, by_shape.values()))


def _solves(request: HttpRequest) -> QuerySet[Solve]:
    return Solve.objects.filter(user=request.user.pk or 0)
