"""Saving a player's puzzle, and its way through the curators' queue."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from play.models import OwnPuzzle
from play.models.users import User
from puzzles.curating import changes
from puzzles.engine import puzzle as engine
from puzzles.engine.symmetry import fingerprint
from puzzles.library import access, near_copies, pasting
from puzzles.models import Puzzle, Sighting

MAX_PUZZLES = 200
MAX_WAITING = 5
Stage = OwnPuzzle.Stage


class SettingError(ValueError):
    """The message tells the setter or the curator why."""


def save(setter: User, value: engine.Puzzle, title: str) -> OwnPuzzle:
    """Saving the same grid again changes only its title, so its link stays."""
    own = setter.own_puzzles.filter(puzzle__in=Puzzle.objects.filter(**Puzzle.grid_fields(value)))
    if own.update(title=title):
        return own.get()
    _require_room(setter)
    if access.published().filter(fingerprint=fingerprint(value)).exists():
        raise SettingError(_("The site has published this puzzle already, perhaps turned."))
    try:
        near_copies.refuse_numbers(value, near_copies.secrets_from(setter.pk))
        puzzle = pasting.prove(value, setter)
    except (near_copies.NearCopyError, pasting.UnplayableError) as error:
        raise SettingError(str(error)) from None
    with transaction.atomic():
        _lock(setter)
        _require_room(setter)
        # This is why a setter never ranks on their own puzzle, wherever it is played later.
        Sighting.objects.get_or_create(user=setter, fingerprint=puzzle.fingerprint)
        return setter.own_puzzles.update_or_create(puzzle=puzzle, defaults={"title": title})[0]


def _require_room(setter: User) -> None:
    if setter.own_puzzles.count() >= MAX_PUZZLES:
        message = _("An account can keep {count} puzzles. Delete one to make room.")
        raise SettingError(message.format(count=MAX_PUZZLES))


@transaction.atomic
def offer(own: OwnPuzzle, credit: str) -> None:
    """A puzzle is offered once, unless the offer is withdrawn before the curators answer."""
    _lock(own.setter)
    others = own.setter.own_puzzles.filter(offer=Stage.WAITING).exclude(pk=own.pk)
    if others.count() >= MAX_WAITING:
        message = _("{count} of your puzzles are with the curators. Wait for their answer.")
        raise SettingError(message.format(count=MAX_WAITING))
    credit = "" if own.setter.is_pupil else credit  # a pupil is never named in public
    unoffered = OwnPuzzle.objects.filter(pk=own.pk, offer="")
    unoffered.update(offer=Stage.WAITING, offered_at=timezone.now(), credit=credit)


def withdraw(own: OwnPuzzle) -> None:
    waiting = OwnPuzzle.objects.filter(pk=own.pk, offer=Stage.WAITING)
    waiting.update(offer="", offered_at=None, credit="")


def waiting() -> QuerySet[OwnPuzzle]:
    """Curators play too, so an offer stays out of their sight while its puzzle is under embargo."""
    offers = OwnPuzzle.objects.filter(offer=Stage.WAITING, setter__is_active=True)
    return offers.exclude(puzzle__in=near_copies.embargoed()).select_related("puzzle", "setter")


@transaction.atomic
def accept(pk: int, curator_id: int | None, reply: str) -> Puzzle:
    """The puzzle enters the library as a draft."""
    own = _answer(pk, Stage.ACCEPTED, reply)
    try:
        return changes.add(
            own.puzzle.value,
            {"solution": own.puzzle.solution},
            changes.Credits(own.title, own.credit),
            origin=Puzzle.Origin.EDITED,
            user_id=curator_id,
            note=_("Accepted from a player’s offer."),
        )
    except changes.DuplicateError as error:
        raise SettingError(str(error)) from None


@transaction.atomic
def decline(pk: int, reply: str) -> None:
    _answer(pk, Stage.DECLINED, reply)


def _answer(pk: int, stage: Stage, reply: str) -> OwnPuzzle:
    own = waiting().filter(pk=pk).select_for_update(of=["self"]).first()
    if own is None:
        raise SettingError(_("That offer is no longer in the queue."))
    own.offer, own.reply = stage, reply
    own.save(update_fields=["offer", "reply"])
    return own


def _lock(setter: User) -> None:
    list(User.objects.filter(pk=setter.pk).select_for_update(no_key=True))
