"""Published puzzles and dailies, as a signed-out visitor sees them, and never with a solution."""

from datetime import date, datetime
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from ninja import Query, Router, Schema
from pydantic import Field

from puzzles.engine.clues import CLUE_KINDS
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.formats.native import to_dict
from puzzles.library import access, dailies
from puzzles.models import Daily, Puzzle
from puzzles.web import public_url
from skyscrapers_site.api.paging import AFTER_DESCRIPTION, ById, Id, Page, Paging, next_url

router = Router()
ANONYMOUS = AnonymousUser()


class Rules(Schema):
    parks: int = Field(0, description="How many each row and column has.")
    diagonals: bool = False
    regions: list[list[int]] | None = Field(None, description="A label for each cell.")
    clue: str = Field("count", description=f"One of {', '.join(CLUE_KINDS)}.")


class Grid(Schema):
    """A puzzle in the site's JSON format, which the Paste page reads. 0 is a blank."""

    title: str
    author: str
    size: int
    box: list[int] | None = Field(description="A Sudoku box's rows and columns.")
    rules: Rules | None = Field(None, description="Null unless it has rules besides its boxes.")
    top: list[int]
    bottom: list[int]
    left: list[int]
    right: list[int]
    givens: list[list[int]] = Field(description="Row by row. A park is -1.")


class PublishedPuzzle(Grid):
    """A puzzle in the site's JSON format, with its place in the library. 0 is a blank."""

    id: int
    variant: Variant
    level: Level | None = Field(description="Null if the site's techniques do not solve it.")
    url: str = Field(description="Where to play it.")


class PuzzlePage(Page):
    items: list[PublishedPuzzle]


class PuzzleQuery(ById):
    variant: Variant | None = None
    size: int | None = Field(None, ge=3, le=9)
    level: Level | None = None


class DailySlot(Schema):
    slot: str = Field(description="Its name in addresses, such as a leaderboard's.")
    title: str
    variant: Variant
    size: int
    level: Level | None
    puzzle: Grid | None = Field(
        description="Null until its day is over, and whenever a visitor could not play it."
    )


class Day(Schema):
    day: date
    ends_at: datetime
    url: str
    dailies: list[DailySlot]


class DayPage(Page):
    items: list[Day]


class DayQuery(Paging):
    after: date | None = Field(None, description=AFTER_DESCRIPTION)


@router.get("/puzzles", response=PuzzlePage, summary="List published puzzles")
def list_puzzles(request: HttpRequest, query: Query[PuzzleQuery]) -> dict[str, Any]:
    """The oldest first. One that is a daily to come, in an open set or being raced is left out."""
    wanted = query.model_dump(include={"variant", "size", "level"}, exclude_none=True)
    puzzles = access.published_for(ANONYMOUS).filter(**wanted, pk__gt=query.after or 0)
    found = list(puzzles.order_by("pk")[: query.limit + 1])
    page = found[: query.limit]
    return {
        "items": [_published_puzzle(request, puzzle) for puzzle in page],
        "next": next_url(request, page[-1].pk if found != page else None),
    }


@router.get("/puzzles/{puzzle_id}", response=PublishedPuzzle, summary="Get a published puzzle")
def get_puzzle(request: HttpRequest, puzzle_id: Id) -> dict[str, Any]:
    return _published_puzzle(
        request, get_object_or_404(access.published_for(ANONYMOUS), pk=puzzle_id)
    )


@router.get("/dailies", response=DayPage, summary="List dailies")
def list_dailies(request: HttpRequest, query: Query[DayQuery]) -> dict[str, Any]:
    """Day by day, from today backwards."""
    today = dailies.today()
    with_today = query.after is None or query.after > today
    past = Daily.objects.filter(day__lt=today if with_today else query.after).order_by("-day")
    found = [today] if with_today else []
    found += past.values_list("day", flat=True).distinct()[: query.limit + 1]
    page = found[: query.limit]
    cursor = page[-1] if found != page else None
    return {"items": _days(request, page), "next": next_url(request, cursor)}


@router.get("/dailies/{day}", response=Day, summary="Get a day's dailies")
def get_day(request: HttpRequest, day: date) -> dict[str, Any]:
    """A day that has not begun is not found, whatever is scheduled."""
    today = dailies.today()
    if day > today or (day < today and not Daily.objects.filter(day=day).exists()):
        raise Http404
    return _days(request, [day])[0]


def _grid(puzzle: Puzzle) -> dict[str, Any]:
    return {"title": puzzle.title, "author": puzzle.author, **to_dict(puzzle.value)}


def _kind(puzzle: Puzzle) -> dict[str, Any]:
    return {"variant": puzzle.variant, "size": puzzle.size, "level": puzzle.level or None}


def _published_puzzle(request: HttpRequest, puzzle: Puzzle) -> dict[str, Any]:
    url = public_url(request, reverse("puzzle", args=[puzzle.pk]))
    return {"id": puzzle.pk, "url": url, **_kind(puzzle), **_grid(puzzle)}


def _days(request: HttpRequest, days: list[date]) -> list[dict[str, Any]]:
    today = dailies.today()
    rows = Daily.objects.filter(day__in=days)
    shown = set(_open_to_all(rows.filter(day__lt=today)).values_list("pk", flat=True))
    slots: dict[date, dict[str, dict[str, Any]]] = {day: {} for day in days}
    if today in slots:
        # Today's puzzles may not have been picked yet, so the line-up describes them.
        for slot in dailies.lineup():
            slots[today][slot.name] = {**slot.kind_on(today)._asdict(), "puzzle": None}
    for daily in rows.select_related("puzzle").order_by("pk"):
        grid = _grid(daily.puzzle) if daily.pk in shown else None
        slots[daily.day][daily.slot] = {**_kind(daily.puzzle), "puzzle": grid}
    return [
        {
            "day": day,
            "ends_at": dailies.day_end(day),
            "url": public_url(request, reverse("daily-day", args=[day])),
            "dailies": [
                {"slot": name, "title": str(dailies.title_of(name)), **fields}
                for name, fields in slots[day].items()
            ],
        }
        for day in days
    ]


def _open_to_all(rows: QuerySet[Daily]) -> QuerySet[Daily]:
    puzzles = access.playable_by(ANONYMOUS) & Puzzle.objects.unembargoed()
    return rows.filter(
        Exists(puzzles.filter(pk=OuterRef("puzzle")).exclude(status=Puzzle.Status.RETIRED))
    )
