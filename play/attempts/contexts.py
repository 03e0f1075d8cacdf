"""What a context must say: who may start its puzzle, when, what is hidden, and what counts."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

from play.game.values import Deal, Terms
from play.models import Attempt, Game
from play.models.groups import Viewer
from play.models.users import User
from play.rooms.deals import deal_of
from puzzles.models import Puzzle


class Context(ABC):
    """Wraps one of a feature's rows. List each subclass in `play/apps.py`."""

    kind: ClassVar[str]  # games and attempts store it, so it can never change

    def __init__(self, pk: int, puzzle: Puzzle) -> None:
        self.key = self.key_of(pk)
        self.puzzle = puzzle

    @classmethod
    def key_of(cls, pk: int) -> str:
        return f"{cls.kind}:{pk}"

    @classmethod
    @abstractmethod
    def load(cls, pk: int) -> Self | None:
        """None if the row has been deleted."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def url(self) -> str:
        """The page that a game leads back to."""

    @abstractmethod
    def why_closed(self, viewer: Viewer) -> str:
        """Why this viewer may not start now, or "". Access rules are checked besides."""

    @abstractmethod
    def terms(self, user: User) -> Terms:
        """The terms of a game that starts now."""

    def counts(self, user: User, *, seen: bool) -> bool:
        """Whether a first go that starts now is an attempt. Any other game is only practice."""
        return not seen

    def deal(self, *, counts: bool) -> Deal:
        """By default the puzzle was chosen, so the site's own leaderboards ignore the game."""
        return deal_of(self.puzzle)

    def record(self, attempt: Attempt) -> None:
        """Save a new attempt, and do whatever else follows from it."""
        attempt.save()

    def may_watch(self, viewer: Viewer, game: Game) -> bool:
        """Whether someone other than its player may see a game's replay and review."""
        return False


_KINDS: dict[str, type[Context]] = {}


def install(*contexts: type[Context]) -> None:
    _KINDS.update({context.kind: context for context in contexts})


def context_of(game: Game) -> Context | None:
    """The context that a game was started in, whether or not it counts."""
    kind, _, pk = game.context.partition(":")
    return _KINDS[kind].load(int(pk)) if kind else None
