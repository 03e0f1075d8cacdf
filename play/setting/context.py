"""A player's own puzzle as a context for attempts."""

from typing import Self

from django.db.models import QuerySet

from play.attempts.links import LinkContext
from play.game.values import Terms
from play.models import OwnPuzzle
from play.models.users import User


def standing() -> QuerySet[OwnPuzzle]:
    return OwnPuzzle.objects.filter(setter__is_active=True).select_related("puzzle", "setter")


class OwnPuzzleContext(LinkContext):
    kind = "own"

    def __init__(self, own: OwnPuzzle) -> None:
        super().__init__(own.pk, own.puzzle)
        self.own = own

    @classmethod
    def load(cls, pk: int) -> Self | None:
        own = standing().filter(pk=pk).first()
        return cls(own) if own else None

    @property
    def maker(self) -> User:
        return self.own.setter

    @property
    def title(self) -> str:
        return str(self.own)

    @property
    def url(self) -> str:
        return self.own.get_absolute_url()

    def terms(self, user: User) -> Terms:
        return Terms(hints=True, pause=True)
