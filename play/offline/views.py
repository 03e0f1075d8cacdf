"""The page of a device's games, what its scripts ask for, and the manifest."""

import re

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from play import limits
from play.lobby.forms import KindForm
from play.models.users import User
from play.offline import keeping, stored_games
from play.rooms.loaded import LoadedRoom
from play.web import branding, guests
from puzzles.engine.i18n import joined
from puzzles.library import access

MAX_ASKED = 50  # games in one request. offline/catch_up.js has the same number.
_CODE = re.compile(r"[0-9A-Z]{1,12}")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(
        request, "offline/offline.html", {"form": KindForm(initial=request.session.get("kind"))}
    )


@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    """The page asks again for as long as the answer says `making`."""
    form = KindForm(request.POST)
    if not form.is_valid():
        faults = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        return _json({"message": " ".join(faults)}, 400)
    kind = form.kind
    if reason := access.why_shape_closed(request.user, kind.variant, kind.size):
        return _json({"message": str(reason)}, 403)
    try:
        user = guests.player(request)
    except limits.LimitError as error:
        return _limited(error, [])
    try:
        making = not keeping.top_up(user, kind, guests.address_of(request))
    except limits.LimitError as error:
        return _limited(error, _copies(user, form))
    return _json({"games": _copies(user, form), "making": making})


def _copies(user: User, form: KindForm) -> list[stored_games.Copy]:
    """One that is being raced is left out, until the player asks again after that race."""
    rooms = filter(stored_games.may_be_stored, keeping.kept(user, form.kind).order_by("pk"))
    return [stored_games.copy_of(LoadedRoom(room.pk), user) for room in rooms]


def _limited(error: limits.LimitError, copies: list[stored_games.Copy]) -> HttpResponse:
    message = joined([str(error), _("Try again in a few minutes.")])
    response = _json({"games": copies, "message": message}, 429)
    response["Retry-After"] = error.retry_after
    return response


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    """The query gives, by its room's code, the version of each game that the device holds."""
    if len(request.GET) > MAX_ASKED:
        message = _("Ask about at most {count} games at a time.").format(count=MAX_ASKED)
        return _json({"message": message}, 400)
    versions = {code: str(held) for code, held in request.GET.items() if _CODE.fullmatch(code)}
    user = request.user
    return _json(stored_games.refresh(user, versions) if isinstance(user, User) else {})


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    site = branding.current()
    icons = [("round", 192, "any"), ("round", 512, "any"), ("full", 512, "maskable")]
    content = {
        "id": reverse("lobby"),
        "name": site.name,
        "description": _("Solve Skyscrapers puzzles alone, together or in a race."),
        "lang": get_language(),
        "start_url": reverse("lobby"),
        "display": "standalone",
        "background_color": "#14143a",
        "theme_color": site.accent,
        "icons": [
            {
                "src": site.icon(f"{shape}-{size}"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for shape, size, purpose in icons
        ],
        "shortcuts": [{"name": _("Play offline"), "url": reverse("offline")}],
    }
    return JsonResponse(content, content_type="application/manifest+json")


def _json(content: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(content), "application/json", status)
