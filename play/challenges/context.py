"""A challenge as a context for attempts."""

from typing import Self

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from play.attempts.links import LinkContext
from play.game.values import Terms
from play.models import Challenge, Solve
from play.models.users import User
from play.rooms import recordings
from puzzles.library.access import Viewer


def standing() -> QuerySet[Challenge]:
    """A challenge ends with its player's account, or if a moderator strikes out them or it."""
    return (
        Challenge.objects.filter(solve__user__is_active=True, solve__game__room__closed=False)
        .exclude(solve__status=Solve.Status.VOID)
        .select_related("solve__user", "solve__puzzle", "solve__game__room", "solve__seat__board")
    )


class ChallengeContext(LinkContext):
    kind = "challenge"

    def __init__(self, challenge: Challenge) -> None:
        super().__init__(challenge.pk, challenge.solve.puzzle)
        self.challenge, self.solve = challenge, challenge.solve

    @classmethod
    def load(cls, pk: int) -> Self | None:
        challenge = standing().filter(pk=pk).first()
        return cls(challenge) if challenge else None

    @property
    def maker(self) -> User:
        assert self.solve.user
        return self.solve.user

    @property
    def title(self) -> str:
        return _("{name}’s challenge").format(name=self.maker.display_name)

    @property
    def url(self) -> str:
        return self.challenge.get_absolute_url()

    def terms(self, user: User) -> Terms:
        """Hints are there for whoever is stuck, and the list of times shows who took them."""
        return Terms(hints=True, recording=recordings.of_solve(self.solve))

    def shows_results_to(self, viewer: Viewer) -> bool:
        """Replays give the answer away, so they wait until the viewer has solved it here."""
        return viewer == self.maker or self.solves_of(viewer).exists()
