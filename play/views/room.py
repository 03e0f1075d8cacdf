"""A room's pages. They are shells: all of the game comes over the socket."""

import io
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play import guests, rooms, standings
from play.forms import KindForm
from play.game.membership import MAX_MINUTES, MAX_ROUNDS
from play.game.modes import Mode
from play.game.refusal import Why, require
from play.live import gate
from play.live.loaded import LoadedRoom
from play.models import Room
from puzzles import access

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def room_for(request: HttpRequest, code: str) -> Room:
    """The room that an address names, if this visitor may see it."""
    room = rooms.find(code, request.user.pk, guests.address_of(request))
    if room is None:
        raise Http404
    member = room.members.filter(user=request.user.pk).first() if request.user.pk else None
    require(not room.closed, Why.CLOSED)
    require(not (member and member.kicked), Why.KICKED)
    require(member or room.mode != Mode.SOLO, Why.PRIVATE)
    return room


def public_url(request: HttpRequest, path: str) -> str:
    """An address to hand to others, which is not always the one that this visitor came by."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


@require_safe
@never_cache
def room(request: HttpRequest, code: str, template: str = "play/room.html") -> HttpResponse:
    found = room_for(request, code)
    if code != found.code:
        assert request.resolver_match
        return redirect(
            reverse(request.resolver_match.view_name, args=[found.code], query=request.GET)
        )
    if not access.may_play_everything(request.user):  # spares most visitors reading the log
        gate.require_entry(LoadedRoom(found.pk), request.user)
    guests.player(request)  # the socket does the joining, so a link preview takes no seat
    join = urlsplit(public_url(request, reverse("join")))
    context = {
        "room": found,
        "invite_url": public_url(request, found.get_absolute_url()),
        "join_address": join.netloc + join.path.removesuffix("/"),
        "only_local": join.hostname in LOOPBACK,
        "kind_form": KindForm(),
        "closed_shapes": [
            access.Barriers(request.user, [rule])
            for rule in access.closed_shapes(request.user).select_related("group")
        ],
        "series_lengths": range(1, MAX_ROUNDS + 1),
        "max_minutes": MAX_MINUTES,
    }
    return render(request, template, context)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    image = io.BytesIO()
    link = public_url(request, room_for(request, code).get_absolute_url())
    segno.make_qr(link, error="m").save(image, "svg", border=2, light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), "image/svg+xml")


@require_safe
@never_cache
def results(request: HttpRequest, code: str) -> HttpResponse:
    found = room_for(request, code)
    headers = {"Content-Disposition": f'attachment; filename="skyscrapers-{found.code}.csv"'}
    return HttpResponse(standings.as_csv(found), "text/csv; charset=utf-8", headers=headers)
