"""From an address to the group that it names. A group's pages are for its members alone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from play.groups.members import GroupError, is_account
from play.models import Group, Membership
from play.models.groups import GroupQuerySet, Viewer
from play.web.repeats import View


def _for(groups_of: Callable[[Viewer], GroupQuerySet]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def answer(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponseBase:
            if not is_account(request.user):
                return redirect_to_login(request.get_full_path())
            group = get_object_or_404(groups_of(request.user), code=code)
            try:
                return view(request, group, **kwargs)
            except GroupError as error:
                messages.error(request, str(error))
                return redirect("group-members", group.code)

        return answer

    return decorate


# The view is given the group in place of its code.
for_members = _for(Group.objects.of)
for_owners = _for(Group.objects.owned_by)


def membership_of(group: Group, number: int) -> Membership:
    return get_object_or_404(group.memberships.select_related("user"), pk=number)


def render_page(request: HttpRequest, group: Group, page: str, **context: Any) -> HttpResponse:
    context |= {"group": group, "is_owner": group.has_owner(request.user), "page": page}
    return render(request, f"groups/{page}.html", context)
