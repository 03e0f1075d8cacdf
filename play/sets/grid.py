"""A set's results: players by puzzles. A page costs the same however many have entered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Coalesce, Lower, NullIf

from play.models import Entry, Membership, PuzzleSet
from play.models.groups import Viewer
from play.models.sets import Stage
from play.models.users import User
from play.ranking.people import Person
from play.sets import scoring
from puzzles.models.labels import clock_text


@dataclass(slots=True)
class Row:
    user: User
    real_name: str  # blank unless the viewer owns the group
    entry: Entry | None  # a pupil who has not begun their homework has none
    results: list[scoring.Result | None]
    place: int | None = None

    @property
    def person(self) -> Person:
        return Person.of(self.user)

    @property
    def time_text(self) -> str:
        return clock_text(self.entry.time if self.entry else 0, tenths=True)


class Grid:
    """Those who manage a set see its results at any time, and others after the close."""

    def __init__(self, of: PuzzleSet, viewer: Viewer) -> None:
        self.set, self._viewer = of, viewer
        self.manages = of.is_managed_by(viewer)
        self.places = list(of.puzzles.select_related("puzzle"))

    @property
    def is_visible(self) -> bool:
        return self.manages or self.set.stage is Stage.CLOSED

    @property
    def shows_figures(self) -> bool:
        """Classmates' times and hints would make a ranking of homework."""
        return self.manages or self.set.is_contest

    def players(self) -> QuerySet[Any]:
        """Entries or memberships, in the grid's order."""
        of = self.set
        if of.is_contest:
            return of.entries.select_related("user").order_by(*Entry.ORDER, "pk")
        if of.group and self.manages:
            name = Lower(Coalesce(NullIf("real_name", Value("")), "user__username"))
            pupils = of.group.memberships.filter(is_owner=False)
            return pupils.select_related("user").order_by(name, "pk")
        return of.entries.select_related("user").order_by(Lower("user__username"), "pk")

    def rows(self, players: Sequence[Entry | Membership], first: int = 1) -> list[Row]:
        """For a run of `players()`, of which the first is that far down the whole list."""
        of, users = self.set, [each.user_id for each in players]
        results = scoring.results_of(of, self.places, users)
        entries = {each.user_id: each for each in players if isinstance(each, Entry)}
        entries = entries or {each.user_id: each for each in of.entries.filter(user__in=users)}
        real_names = of.group.real_names(self._viewer) if of.group else {}
        rows = [
            Row(
                each.user,
                real_names.get(each.user_id, ""),
                entries.get(each.user_id),
                [results.get((each.user_id, place.key)) for place in self.places],
            )
            for each in players
        ]
        if of.is_contest and rows:
            ordered = list(entries.values())
            places = {_score(ordered[0]): place_of(ordered[0])}  # it may tie with the page before
            for number, (row, entry) in enumerate(zip(rows, ordered, strict=True), first):
                row.place = places.setdefault(_score(entry), number)
        return rows


def _score(entry: Entry) -> tuple[int, int]:
    return entry.points, entry.time


def place_of(entry: Entry) -> int:
    ahead = Q(points__gt=entry.points) | Q(points=entry.points, time__lt=entry.time)
    return 1 + Entry.objects.filter(ahead, set=entry.set_id).count()
