"""Following a collection: which one a game belongs to, and which of its puzzles comes next."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from play.catalogue import finding
from play.game.events import Opened
from play.game.values import ROOM_STREAM
from play.models import Game, Room
from play.rooms import log
from play.web.addresses import room_for
from puzzles.library import access
from puzzles.models import Collection, Puzzle
from puzzles.models.prepared import prepared


def remember_collection(request: HttpRequest) -> None:
    """A puzzle can be in several collections, so note the one that the player came from."""
    if number := request.GET.get("collection"):
        request.session["collection"] = number[:20]


def collection_of(request: HttpRequest, room: Room) -> Collection | None:
    """The collection that a room's first puzzle was chosen from. Its later puzzles are dealt."""
    if (puzzle_id := _chosen_puzzle(room)) is None:
        return None
    homes = access.open_collections(request.user).filter(
        placements__puzzle=puzzle_id, placements__puzzle__status=Puzzle.Status.PUBLISHED
    )
    by_number = {str(collection.pk): collection for collection in homes}
    return by_number.get(request.session.get("collection", "")) or homes.first()


def _chosen_puzzle(room: Room) -> int | None:
    if game := first_game(room):
        return None if game.dealt or game.context else game.puzzle_id
    opened = log.read(room.pk, streams=[ROOM_STREAM])[0].event  # a race that has not begun
    return opened.first.puzzle_id if isinstance(opened, Opened) and opened.first else None


def first_game(room: Room) -> Game | None:
    return next(iter(_first_game(room.pk)), None)


@prepared
def _first_game(room_id: int) -> QuerySet[Game]:
    return Game.objects.filter(room=room_id, number=1)


@require_http_methods(["GET", "HEAD", "POST"])
def next_puzzle(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    """Leads to the next puzzle that the player has not solved, going round to any they skipped.

    A `POST` is passed on to that puzzle's page, which starts the game.
    """
    game = get_object_or_404(room_for(request, code).games, number=1, ended_at__isnull=False)
    collection = finding.collection_for(request, pk)
    order = list(collection.placements.values_list("puzzle", flat=True))
    place = order.index(game.puzzle_id) if game.puzzle_id in order else -1
    unsolved = finding.puzzles_of(request, collection).filter(solved=False)
    playable = set(unsolved.filter(is_open=True).values_list("pk", flat=True))
    for number in order[place + 1 :] + order[: place + 1]:
        if number in playable:
            address = reverse("puzzle", args=[number], query={"collection": pk})
            return redirect(address, preserve_request=True)
    if unsolved.exists():
        messages.info(request, _("You have solved every puzzle here that is open to you now."))
    else:
        messages.success(request, _("You have solved every puzzle in this collection."))
    return redirect(collection)
