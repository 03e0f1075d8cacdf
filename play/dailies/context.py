"""A daily as a context for attempts. Only a player's first sight of it, on its own day, ranks."""

from datetime import date, timedelta
from typing import Self

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from play.attempts import Context
from play.game.values import Deal, Terms
from play.models import Attempt
from play.models.users import User
from play.rooms.deals import deal_of
from puzzles.library import dailies, embargo
from puzzles.library.access import Viewer
from puzzles.models import Daily, Puzzle

# An attempt begun just before midnight keeps the puzzle from other routes for this long.
LATE_START_EMBARGO = timedelta(hours=1)


def address_of(day: date) -> str:
    return reverse("daily") if day == dailies.today() else reverse("daily-day", args=[day])


class DailyContext(Context):
    kind = "daily"

    def __init__(self, daily: Daily) -> None:
        super().__init__(daily.pk, daily.puzzle)
        self.daily = daily

    @classmethod
    def load(cls, pk: int) -> Self | None:
        daily = Daily.objects.select_related("puzzle").filter(pk=pk).first()
        return cls(daily) if daily else None

    @property
    def title(self) -> str:
        return str(dailies.title_of(self.daily.slot))

    @property
    def url(self) -> str:
        return address_of(self.daily.day)

    def why_closed(self, viewer: Viewer) -> str:
        daily, today = self.daily, dailies.today()
        if daily.day > today:
            return _("That day has not begun.")
        if daily.day < today and daily.puzzle.status == Puzzle.Status.RETIRED:
            return _("This puzzle has been retired.")
        if daily.day < today and embargo.is_held_elsewhere(daily):
            return _("This puzzle is set aside for a race, a daily or a set. It will be back.")
        return ""

    def terms(self, user: User) -> Terms:
        return Terms(hints=True, stored=True)

    def counts(self, user: User, *, seen: bool) -> bool:
        return self.daily.day == dailies.today() and not seen

    def deal(self, *, counts: bool) -> Deal:
        return deal_of(self.puzzle, dealt=counts, daily=True)

    def record(self, attempt: Attempt) -> None:
        attempt.daily = self.daily
        attempt.save()
        if timezone.now() + LATE_START_EMBARGO > dailies.day_end(self.daily.day):
            embargo.hold_daily(self.daily, timezone.now() + LATE_START_EMBARGO)
