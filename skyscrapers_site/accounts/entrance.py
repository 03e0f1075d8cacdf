"""Between our guests, who are signed in, and allauth, which knows only accounts and strangers."""

from functools import wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponseBase

from play import guests, rooms
from play.limits import Limit
from play.views.repeats import View
from skyscrapers_site.accounts import guest_history
from skyscrapers_site.accounts.models import User


def guest_as_stranger(view: View, limit: Limit | None = None) -> View:
    """The view sees a guest as signed out, and keeps their session. Each POST spends the limit."""

    @wraps(view)
    def enter(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if limit and request.method not in ("GET", "HEAD"):
            limit.spend(None, guests.address_of(request))
        if isinstance(request.user, User) and request.user.is_guest:
            vars(request).update(guest=request.user, user=AnonymousUser())
            guest_history.note_choice(request)
        return view(request, *args, **kwargs)

    return enter


def guest_of(request: HttpRequest) -> User | None:
    return getattr(request, "guest", None)


def close_sockets(request: HttpRequest, user: User | None, **_: Any) -> None:
    """On signing out: the sockets of this browser, and not those of the user's other devices."""
    if user and request.session.session_key:
        rooms.evict(user.pk, request.session.session_key)
