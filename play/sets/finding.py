"""From an address to a set or a group. To anyone who may not see it, it does not exist."""

from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from play.models import Group, PuzzleSet
from play.models.users import User
from play.web.repeats import View


def or_sign_in(view: View) -> View:
    """A link to homework is often opened while signed out. That must not end at "not found"."""

    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except (Http404, PermissionDenied):
            if isinstance(request.user, User) and not request.user.is_guest:
                raise
            return redirect_to_login(request.get_full_path())

    return answer


def set_for(request: HttpRequest, code: str) -> PuzzleSet:
    sets = PuzzleSet.objects.seen_by(request.user).select_related("group")
    return get_object_or_404(sets, code=code)


def managed_set(request: HttpRequest, code: str) -> tuple[PuzzleSet, User]:
    found = set_for(request, code)
    if not (isinstance(request.user, User) and found.is_managed_by(request.user)):
        raise PermissionDenied
    return found, request.user


def group_for(request: HttpRequest, code: str) -> Group:
    return get_object_or_404(Group.objects.of(request.user), code=code)
