"""The live view's page. It holds no board: those come over the socket, through `view.boards`."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play.game.refusal import Reason, require
from play.web.addresses import is_owner, room_for


@require_safe
@never_cache
def live_view(request: HttpRequest, code: str) -> HttpResponse:
    room = room_for(request, code)
    if not room.rules.many_boards:
        raise Http404
    require(is_owner(request, room), Reason.NOT_OWNER)
    context = {"room": room, "sets_homework": False}
    return render(request, "classroom/live_view.html", context)


@require_safe
@never_cache
def names(request: HttpRequest, code: str) -> HttpResponse:
    """The real name behind each seat, for an owner of the room's group."""
    room = room_for(request, code)
    if not (room.group and room.group.has_owner(request.user)):
        raise Http404
    real = room.group.real_names(request.user)
    seats = room.members.filter(user__in=real).values_list("seat", "user")
    return JsonResponse({seat: real[user] for seat, user in seats})
