from datetime import date, datetime
from typing import Annotated, Any

from django.http import Http404, HttpRequest
from ninja import Query, Router, Schema
from ninja.errors import ValidationError
from pydantic import Field, field_validator

from play.ranking import leaderboards, tables
from play.ranking.people import Person
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.library import dailies, stock
from puzzles.models import Daily
from puzzles.web import public_url
from skyscrapers_site.api.paging import AFTER_DESCRIPTION, Page, Paging, next_url

router = Router()
Size = Annotated[int, Field(ge=3, le=9)]


class Name(Schema):
    name: str
    url: str | None = Field(description="Their profile, unless it is private.")

    @staticmethod
    def resolve_url(person: Person, context: dict[str, Any]) -> str | None:
        return person.url and public_url(context["request"], person.url)


class Place(Schema):
    rank: int = Field(description="Equal values share one.")
    players: list[Name] = Field(description="One, or a team.")
    value: int = Field(
        description="Milliseconds to a tenth of a second, days, a rating, or puzzles."
    )
    since: datetime


class Leaderboard(Page):
    measure: leaderboards.Measure
    total: int
    items: list[Place]


class BoardQuery(Paging):
    after: str = Field("", description=AFTER_DESCRIPTION)


class DailyQuery(BoardQuery):
    assisted: bool = Field(False, description="The board of those who took hints.")


class DayQuery(BoardQuery):
    day: date | None = Field(None, description="The day that it began. Without it, all time.")


class WeekQuery(BoardQuery):
    week: str | None = Field(
        None,
        pattern=r"^[0-9]{4}-W[0-9]{2}$",
        description="An ISO week, such as 2030-W07. Without it, all time.",
    )

    @field_validator("week")
    @classmethod
    def exists(cls, week: str | None) -> str | None:
        return leaderboards.week_of(date.fromisoformat(week)) if week else None


@router.get("/daily/{day}/{slot}", response=Leaderboard, summary="A daily's first attempts")
def daily(request: HttpRequest, day: date, slot: str, query: Query[DailyQuery]) -> dict[str, Any]:
    names = list(Daily.objects.filter(day=day).values_list("slot", flat=True))
    if day == dailies.today():
        names += [each.name for each in dailies.lineup()]
    if day > dailies.today() or slot not in names:
        raise Http404
    return _leaderboard_page(request, leaderboards.daily(day, slot, assisted=query.assisted), query)


@router.get("/times/{variant}/{size}/{level}", response=Leaderboard, summary="Best times alone")
def times(
    request: HttpRequest, variant: Variant, size: Size, level: Level, query: Query[WeekQuery]
) -> dict[str, Any]:
    return _leaderboard_page(
        request, leaderboards.times(_kind(variant, size, level), query.week), query
    )


@router.get("/teams/{variant}/{size}/{level}", response=Leaderboard, summary="Best times in co-op")
def teams(
    request: HttpRequest, variant: Variant, size: Size, level: Level, query: Query[WeekQuery]
) -> dict[str, Any]:
    return _leaderboard_page(
        request, leaderboards.teams(_kind(variant, size, level), query.week), query
    )


@router.get("/sprint", response=Leaderboard, summary="The most puzzles in a sprint")
def sprint(request: HttpRequest, query: Query[DayQuery]) -> dict[str, Any]:
    if query.day and query.day > dailies.today():
        raise Http404
    return _leaderboard_page(request, leaderboards.sprint(query.day), query)


@router.get("/streaks", response=Leaderboard, summary="Streaks that are alive")
def streaks(request: HttpRequest, query: Query[BoardQuery]) -> dict[str, Any]:
    return _leaderboard_page(request, leaderboards.current_streaks(dailies.today()), query)


@router.get("/streaks/longest", response=Leaderboard, summary="The longest streaks")
def longest_streaks(request: HttpRequest, query: Query[BoardQuery]) -> dict[str, Any]:
    return _leaderboard_page(request, leaderboards.LONGEST_STREAKS, query)


@router.get("/rating", response=Leaderboard, summary="Race ratings")
def rating(request: HttpRequest, query: Query[BoardQuery]) -> dict[str, Any]:
    return _leaderboard_page(request, leaderboards.RATING, query)


def _kind(variant: Variant, size: int, level: Level) -> stock.Kind:
    if (variant, size, level) not in stock.KINDS:
        raise Http404
    return stock.Kind(variant, size, level)


def _leaderboard_page(
    request: HttpRequest, board: leaderboards.Leaderboard, query: BoardQuery
) -> dict[str, Any]:
    try:
        table = tables.read(board, None, query.after, query.limit)
    except tables.BadCursorError:
        problem = {
            "type": "value_error",
            "loc": ["query", "after"],
            "msg": "Not a cursor from an earlier page",
        }
        raise ValidationError([problem]) from None
    following = next_url(request, table.next)
    return {"measure": board.measure, "total": table.total, "items": table.rows, "next": following}
