"""A set's puzzle as a context for attempts."""

from datetime import datetime, timedelta
from typing import Self

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import structs

from play.attempts import Context
from play.game.values import Deal, Terms
from play.models import Attempt, Entry, Game, PuzzleSet, SetPuzzle, clock
from play.models.groups import Viewer
from play.models.sets import CONTEXT_KIND, Stage, is_curator
from play.models.users import User
from play.rooms import log
from play.rooms.deals import deal_of
from play.sets.scoring import MINUTE
from puzzles.models import Embargo, Puzzle, Sighting
from puzzles.models.puzzle import LIBRARY


def round_ends_at(of: PuzzleSet, user: Viewer) -> datetime | None:
    """When the player's clock for the whole round runs out. None if it has not been started."""
    entry = of.entries.filter(user=user.pk).first() if of.is_round and user.pk else None
    if entry is None:
        return None
    ends = [entry.started_at + timedelta(minutes=of.minutes or 0)]
    games = PuzzleSet.objects.filter(pk=of.pk).games().filter(attempt__user=user.pk)
    for room_id in games.filter(interrupted=True).values_list("room", flat=True):
        # An outage's time was given back to that game, and so to the round.
        game = log.load(room_id)[0].game
        if game and game.deadline:
            ends.append(clock.as_datetime(game.deadline))
    return min(max(ends), of.closes_at)


def why_set_closed(of: PuzzleSet, viewer: Viewer) -> str:
    """Why none of its puzzles can be started. The viewer has found the set, so is in its group."""
    if not isinstance(viewer, User) or viewer.is_guest:
        return _("You need an account to take part.")
    if not of.has_opened:
        return _("This set has not opened.")
    if of.stage is Stage.CLOSING:
        return _("This set’s window is over.")
    if of.stage is Stage.OPEN and of.is_round:
        if of.puzzles.filter(puzzle=None).exists():
            return _("The round can start once all of its puzzles have been made.")
        if (ends_at := round_ends_at(of, viewer)) and ends_at <= timezone.now():
            return _("Your time for this round is up.")
    return ""


class SetContext(Context):
    kind = CONTEXT_KIND

    def __init__(self, place: SetPuzzle) -> None:
        assert place.puzzle
        super().__init__(place.pk, place.puzzle)
        self.place, self.set = place, place.set

    @classmethod
    def load(cls, pk: int) -> Self | None:
        place = SetPuzzle.objects.select_related("set", "puzzle").filter(pk=pk).first()
        return cls(place) if place else None

    @property
    def title(self) -> str:
        return self.set.title

    @property
    def url(self) -> str:
        return self.set.get_absolute_url()

    def why_closed(self, viewer: Viewer) -> str:
        return why_set_closed(self.set, viewer) or self.why_puzzle_closed(viewer)

    def why_puzzle_closed(self, viewer: Viewer) -> str:
        if self.set.stage is not Stage.CLOSED:
            had_a_go = Attempt.objects.filter(user=viewer.pk or 0, context=self.key).exists()
            return _("You have had your go at this puzzle.") if had_a_go else ""
        if self.puzzle.status == Puzzle.Status.RETIRED:
            return _("This puzzle has been retired.")
        if Embargo.objects.holds(self.puzzle.fingerprint):
            return _("This puzzle is set aside for a race, a daily or a set. It will be back.")
        return ""

    def why_practice(self, user: User) -> str:
        """Why a game that starts now, while the set is open, would not count."""
        if not self.set.is_contest:
            owns = self.set.group and self.set.group.has_owner(user)
            return _("You own this group, so your game is only practice.") if owns else ""
        if self.place.setter_id == user.pk:
            return _("You set this puzzle, so it earns you no points.")
        if self.puzzle.status in LIBRARY and is_curator(user):
            return _("Curators can see this puzzle, so it earns you no points.")
        if Sighting.objects.filter(user=user, fingerprint=self.puzzle.fingerprint).exists():
            return _("You have seen this puzzle before, so it earns you no points.")
        return ""

    def counts(self, user: User, *, seen: bool = False) -> bool:
        return self.set.stage is not Stage.CLOSED and not self.why_practice(user)

    def terms(self, user: User) -> Terms:
        of = self.set
        hints = not of.is_contest or of.stage is Stage.CLOSED
        if not (of.minutes and self.counts(user)):
            return Terms(hints=hints, pause=True)
        if not of.is_round:
            return Terms(hints, time_limit=of.minutes * MINUTE, ends_at=_ms(of.closes_at))
        from_now = min(timezone.now() + timedelta(minutes=of.minutes), of.closes_at)
        return Terms(hints, ends_at=_ms(round_ends_at(of, user) or from_now))

    def deal(self, *, counts: bool) -> Deal:
        place = self.place
        return structs.replace(deal_of(self.puzzle), title=place.title, author=place.author)

    def record(self, attempt: Attempt) -> None:
        attempt.save()
        began = {"started_at": attempt.game.starts_at}
        Entry.objects.get_or_create(began, set=self.set, user=attempt.user)

    def may_watch(self, viewer: Viewer, game: Game) -> bool:
        closed = PuzzleSet.objects.seen_by(viewer).filter(pk=self.set.pk, closed_at__isnull=False)
        return closed.exists() and Attempt.objects.filter(game=game).exists()


def _ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
