"""Public profiles. A private one, a guest and a banned player are all simply not found."""

from datetime import date, datetime
from typing import Any

from django.http import Http404, HttpRequest
from ninja import Query, Router, Schema
from pydantic import Field

from play.game.modes import Mode
from play.models.users import User
from play.ranking import history, people
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.web import public_url
from skyscrapers_site.api.paging import ById, Page, next_url

router = Router()


class Streak(Schema):
    current: int
    longest: int


class Rating(Schema):
    value: int
    races: int
    provisional: bool


class Best(Schema):
    variant: Variant
    size: int
    level: Level
    time: int = Field(description="Milliseconds.")
    at: datetime


class Profile(Schema):
    name: str
    url: str
    solves: int
    streak: Streak
    rating: Rating | None = Field(description="Null before their first rated race.")
    bests: list[Best]


class Solve(Schema):
    finished_at: datetime
    mode: Mode
    variant: Variant
    size: int
    level: Level | None
    time: int = Field(description="Milliseconds, without pauses.")
    hints: int
    paused: bool
    day: date | None = Field(description="The daily's day, for a first attempt.")
    place: int | None = Field(description="In a race.")
    partners: list[str] = Field(description="In co-op, those whose profiles are public.")


class SolvePage(Page):
    items: list[Solve]


@router.get("/{name}", response=Profile, summary="Get a public profile")
def get_player(request: HttpRequest, name: str) -> dict[str, Any]:
    """The name may be in any case."""
    player = _public_player_or_404(name)
    bests = history.bests(player)
    return {
        "name": player.username,
        "url": public_url(request, people.profile_url(player)),
        "solves": history.solves_of(player, None).count(),
        "streak": history.streak(player),
        "rating": next(iter(history.rating_history(player, 1)), None),
        "bests": [{**best.kind._asdict(), "time": best.time, "at": best.at} for best in bests],
    }


@router.get("/{name}/solves", response=SolvePage, summary="List a player's solves")
def list_solves(request: HttpRequest, name: str, query: Query[ById]) -> dict[str, Any]:
    """The latest first, without any that is held or void."""
    page = history.page(_public_player_or_404(name), None, query.after, query.limit)
    solves = [
        {field: getattr(line, field) for field in Solve.model_fields}
        | {"level": line.level or None, "partners": [each.name for each in line.partners]}
        for line in page.rows
    ]
    return {"items": solves, "next": next_url(request, page.next)}


def _public_player_or_404(name: str) -> User:
    player = people.find(name)
    if player is None:
        raise Http404
    return player
