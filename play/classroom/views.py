"""The live view's page. It holds no board: those come over the socket, through `view.boards`."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from play import limits
from play.game.refusal import Reason, require
from play.models import Group, Room
from play.models.users import User
from play.sets import bounds
from play.sets.homework import practice_homework
from play.web import guests
from play.web.addresses import is_owner, room_for
from puzzles.engine import Technique


@require_safe
def live_view(request: HttpRequest, code: str) -> HttpResponse:
    room = room_for(request, code)
    if not room.rules.many_boards:
        raise Http404
    require(is_owner(request, room), Reason.NOT_OWNER)
    context = {"room": room, "sets_homework": room.group and room.group.has_owner(request.user)}
    return render(request, "classroom/live_view.html", context)


@require_safe
def names(request: HttpRequest, code: str) -> HttpResponse:
    """The real name behind each seat, for an owner of the room's group."""
    room = room_for(request, code)
    real = _own_group(request, room).real_names(request.user)
    seats = room.members.filter(user__in=real).values_list("seat", "user")
    return JsonResponse({seat: real[user] for seat, user in seats})


@require_POST
def homework(request: HttpRequest, code: str) -> HttpResponse:
    """Set a technique's practice for the room's group. A second tap gets the same homework."""
    group = _own_group(request, room_for(request, code))
    assert isinstance(request.user, User)
    if (technique := request.POST.get("technique")) not in list(Technique):
        return JsonResponse({"message": _("There is no such technique.")}, status=400)
    try:
        bounds.GENERATED.spend(request.user.pk, guests.address_of(request))
        made = practice_homework(group, request.user, Technique(technique))
    except (bounds.SetError, limits.LimitError) as error:
        return JsonResponse({"message": str(error)}, status=409)
    message = _("“{title}” is set as homework.").format(title=made.title)
    return JsonResponse({"message": message, "url": made.get_absolute_url()})


def _own_group(request: HttpRequest, room: Room) -> Group:
    if room.group and room.group.has_owner(request.user):
        return room.group
    raise Http404
