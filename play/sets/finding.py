"""From an address to a set or a group. To anyone who may not see it, it does not exist."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from play.models import Group, PuzzleSet
from play.models.users import User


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
