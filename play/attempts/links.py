"""What the contexts behind an unlisted link share: a challenge, and a player's own puzzle."""

from abc import abstractmethod

from django.contrib.auth.models import AnonymousUser
from django.core.paginator import Page, Paginator
from django.db.models import Case, F, Model, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from msgspec import structs

from play import limits
from play.attempts.contexts import Context
from play.attempts.starting import start, unfinished
from play.game.values import Deal
from play.models import Attempt, Game, Solve
from play.models.strangers import may_meet, people_met_by
from play.models.users import User
from play.rooms.deals import deal_of
from play.rooms.refusals import require_access
from play.web import guests
from play.web.refusals import ClosedError, StrangerError
from puzzles.library import access
from puzzles.models import Embargo, Puzzle, Sighting

TIMES_PER_PAGE = 50


class LinkContext(Context):
    """Anyone with the link may start, and each one's first go is listed with what helped it."""

    @property
    @abstractmethod
    def maker(self) -> User:
        """Whose link it is. Their own goes are only practice."""

    @classmethod
    def forget_attempts(cls, instance: Model, **_signal: object) -> None:
        """A signal receiver, since the link's row also goes with its maker's account."""
        Attempt.objects.filter(context=cls.key_of(instance.pk)).delete()

    def why_closed(self, viewer: access.Viewer) -> str:
        if self.puzzle.status == Puzzle.Status.RETIRED:
            return _("This puzzle has been retired.")
        if Embargo.objects.holds(self.puzzle.fingerprint):
            return _(
                "This puzzle is set aside for a daily, a race or a set. "
                "It can be started here when that is over."
            )
        return ""

    def counts(self, user: User, *, seen: bool) -> bool:
        return user != self.maker

    def deal(self, *, counts: bool) -> Deal:
        """The stored row may be a curator's draft, whose credits are not public."""
        return structs.replace(deal_of(self.puzzle), title="", author="")

    def admit(self, request: HttpRequest) -> None:
        """Raise unless the visitor may see the link's pages."""
        if request.user != self.maker:
            if not may_meet(request.user, self.maker):
                raise StrangerError
            require_access(access.barriers_to_puzzle(request.user, self.puzzle))

    def press_start(self, request: HttpRequest) -> HttpResponse:
        if game := self.unfinished(request):
            return redirect(game.room)
        if reason := self.why_closed(request.user):
            raise ClosedError(reason)
        user = guests.player(request)
        limits.ROOMS.spend(user.pk, guests.address_of(request))
        return redirect(start(user, self))

    def unfinished(self, request: HttpRequest) -> Game | None:
        return unfinished(request.user, self) if isinstance(request.user, User) else None

    def was_seen_by(self, viewer: access.Viewer) -> bool:
        seen = Sighting.objects.filter(user=viewer.pk or 0, fingerprint=self.puzzle.fingerprint)
        return seen.exists()

    def solves_of(self, viewer: access.Viewer) -> QuerySet[Solve]:
        return Solve.objects.filter(user=viewer.pk or 0, game__context=self.key)

    def attempts_shown_to(self, viewer: User | AnonymousUser) -> QuerySet[Attempt]:
        """Unaided times first, then the others, then those still being played."""
        unaided = Q(game__solves__hints=0, game__solves__first_sight=True)
        unaided &= Q(game__solves__paused=False)
        void = Solve.objects.filter(game__context=self.key, status=Solve.Status.VOID)
        return (
            Attempt.objects.filter(context=self.key, user__in=people_met_by(viewer))
            .exclude(game__in=void.values("game"))
            .annotate(aided=Case(When(unaided, then=0), default=1), time=F("game__solves__time"))
            .select_related("user", "game__room")
            .prefetch_related("game__solves")
            .order_by("aided", F("time").asc(nulls_last=True), "pk")
        )

    def page_of_times(self, request: HttpRequest) -> Page[Attempt]:
        shown = self.attempts_shown_to(request.user)
        return Paginator(shown, TIMES_PER_PAGE).get_page(request.GET.get("page"))
