"""A room's pages. They hold no game state: all of that comes over the socket."""

import io
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from play.game.membership import MAX_MINUTES, MAX_ROUNDS
from play.game.refusal import Reason, require
from play.game.teams import MAX_TEAMS
from play.lobby.forms import KindForm
from play.models import Room
from play.room_pages import spreadsheet
from play.rooms import gate
from play.rooms.loaded import LoadedRoom
from play.web import guests
from play.web.addresses import is_owner, room_for
from puzzles.library import access
from puzzles.web import public_url

LOOPBACK = ("localhost", "127.0.0.1", "::1")


@require_safe
def room(request: HttpRequest, code: str, template: str = "room_pages/room.html") -> HttpResponse:
    found = room_for(request, code)
    if code != found.code:
        assert request.resolver_match
        return redirect(
            reverse(request.resolver_match.view_name, args=[found.code], query=request.GET)
        )
    has_barriers = not access.may_play_everything(request.user)
    if has_barriers:  # most visitors are spared reading the log
        gate.require_entry(LoadedRoom(found.pk), request.user)
    guests.player(request)  # the socket does the joining, so a link preview takes no seat
    context = page_context(request, found)
    context["closed_shapes"] = access.barriers_to_shapes(request.user) if has_barriers else []
    return render(request, template, context)


def page_context(request: HttpRequest, found: Room) -> dict[str, object]:
    """What a room's page needs that is the same for every visitor."""
    join = urlsplit(public_url(request, reverse("join")))
    return {
        "room": found,
        "invite_url": public_url(request, found.get_absolute_url()),
        "join_address": join.netloc + join.path.removesuffix("/"),
        "only_local": join.hostname in LOOPBACK,
        "kind_form": SimpleLazyObject(KindForm),  # only cached fragments use it
        "series_lengths": [*map(str, range(1, MAX_ROUNDS + 1))],
        "team_counts": range(2, MAX_TEAMS + 1),
        "max_minutes": MAX_MINUTES,
    }


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    image = io.BytesIO()
    link = public_url(request, room_for(request, code).get_absolute_url())
    segno.make_qr(link, error="m").save(image, "svg", border=2, light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), "image/svg+xml")


@require_safe
def results(request: HttpRequest, code: str) -> HttpResponse:
    found = room_for(request, code)
    require(not found.rules.practice or is_owner(request, found), Reason.NOT_OWNER)
    headers = {"Content-Disposition": f'attachment; filename="skyscrapers-{found.code}.csv"'}
    return HttpResponse(spreadsheet.as_csv(found), "text/csv; charset=utf-8", headers=headers)
