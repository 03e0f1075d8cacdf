"""Which of a game's boards its replay shows side by side."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from play.game.field import MOST_PLAYERS_LISTED
from play.models import Seat

BOARDS = 12
LEADERS = 3  # who stay on every page of a large field, to measure the rest against


@dataclass(frozen=True)
class Wall:
    leaders: list[Seat]
    page: Page[Seat]

    @classmethod
    def of(cls, boards: list[Seat], focus: Seat, number: str | None) -> "Wall":
        """The page with this number, or else the one that has the focus."""
        kept = LEADERS if len(boards) > MOST_PLAYERS_LISTED else 0
        rest, each = boards[kept:], BOARDS - kept
        own = rest.index(focus) // each + 1 if focus in rest else 1
        return cls(boards[:kept], Paginator(rest, each).get_page(number or own))

    @property
    def seats(self) -> list[Seat]:
        return [*self.leaders, *self.page]

    @property
    def span(self) -> dict[str, int]:
        before = len(self.leaders)
        return {
            "first": before + self.page.start_index(),
            "last": before + self.page.end_index(),
            "total": before + self.page.paginator.count,
        }

    @property
    def numbers(self) -> list[int | str]:
        """Of the pages to link to. A large field's have gaps, which are text."""
        paginator = self.page.paginator
        if not self.leaders:
            return list(paginator.page_range)
        return list(paginator.get_elided_page_range(self.page.number, on_each_side=1, on_ends=1))
