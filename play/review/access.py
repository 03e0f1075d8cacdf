"""Who may watch a game again. A replay gives away its puzzle, and a review the solution."""

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from play import attempts
from play.game.modes import RACE_MODES
from play.game.refusal import Reason, require
from play.models import Game, Room, Seat, Solve
from play.rooms.refusals import require_access
from play.web import guests
from play.web.addresses import SoloGame, is_owner, room_for
from puzzles.library import access
from puzzles.models import Embargo, Sighting

_LARGEST_NUMBER = 2**31 - 1


class NotYetError(Exception):
    """The message tells the visitor when they may see it."""


def open_game(request: HttpRequest, code: str, number: int) -> Game:
    """The game at an address, if this visitor may see it. That is a sighting of its puzzle."""
    try:
        game = _numbered(room_for(request, code), number)
    except SoloGame as refusal:
        # Somebody else's solo game is open only as far as its context says.
        game = _numbered(refusal.room, number)
        context = attempts.context_of(game) if game else None
        if not (game and context and context.may_watch(request.user, game)):
            raise
    if game is None:
        raise Http404
    if game.room.rules.practice and not is_owner(request, game.room):
        own = game.seats.filter(member__user=request.user.pk or 0).values_list("member__seat")
        require(own and request.GET.get("seat") in (None, str(own[0][0])), Reason.PRIVATE)
    require_over(request, game)
    # Even a stranger becomes a guest, or they could be dealt this puzzle as a first sight.
    seen = Sighting(user=guests.player(request), fingerprint=game.puzzle.fingerprint)
    Sighting.objects.bulk_create([seen], ignore_conflicts=True)
    return game


def require_over(request: HttpRequest, game: Game) -> None:
    """Raise unless the game has ended, and its answer is no longer a secret from this visitor."""
    if game.ended_at is None:
        raise NotYetError(_("This game is still being played. Its replay opens when it is over."))
    require_access(access.barriers_to_puzzle(request.user, game.puzzle))
    fingerprint = game.puzzle.fingerprint
    if Embargo.objects.holds(fingerprint) and not _has_finished_with(request.user.pk, fingerprint):
        raise NotYetError(
            _("This puzzle is a daily, is in a set, or is being raced. It opens when that is over.")
        )


def _numbered(room: Room, number: int) -> Game | None:
    if number > _LARGEST_NUMBER:
        return None
    return room.games.select_related("puzzle").filter(number=number).first()


def _has_finished_with(user_id: int | None, fingerprint: str) -> bool:
    """They have solved it, and are not racing it again at this moment."""
    if user_id is None:
        return False
    racing = Seat.objects.filter(
        member__user=user_id,
        time=None,
        game__ended_at=None,
        game__room__mode__in=RACE_MODES,
        game__puzzle__fingerprint=fingerprint,
    )
    solved = Solve.objects.filter(user=user_id, puzzle__fingerprint=fingerprint)
    return solved.exists() and not racing.exists()
