"""Lists are paged by a cursor and not an offset, so a late page is as quick as the first."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Schema
from pydantic import Field

from puzzles.web import public_url

Id = Annotated[int, Field(ge=0, le=2**53)]
AFTER_DESCRIPTION = "Where the page starts. Take it from the page before."


class Paging(Schema):
    limit: int = Field(50, ge=1, le=100, description="The most items on the page.")


class ById(Paging):
    after: Id | None = Field(None, description=AFTER_DESCRIPTION)


class Page(Schema):
    next: str | None = Field(description="The address of the next page, or null on the last.")


def next_url(request: HttpRequest, cursor: object | None) -> str | None:
    if cursor is None:
        return None
    query = request.GET.copy()
    query["after"] = str(cursor)
    return public_url(request, f"{request.path}?{query.urlencode()}")
