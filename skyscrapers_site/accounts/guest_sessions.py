"""Fitting guests to allauth.

A guest is a signed-in user, and allauth turns signed-in users away from its sign-in and sign-up
pages. So its views are shown an anonymous user, and the guest is kept in `request.guest`.
"""

from functools import wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponseBase

from play import guests, rooms
from play.limits import Limit
from play.views.repeats import View
from skyscrapers_site.accounts import guest_history
from skyscrapers_site.accounts.models import User


def hide_guest(view: View, limit: Limit | None = None) -> View:
    """Show the view a guest as signed out, keep their session, and count POSTs against `limit`."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if limit and request.method not in ("GET", "HEAD"):
            limit.spend(None, guests.address_of(request))
        if isinstance(request.user, User) and request.user.is_guest:
            vars(request).update(guest=request.user, user=AnonymousUser())
            guest_history.note_choice(request)
        return view(request, *args, **kwargs)

    return wrapper


def guest_of(request: HttpRequest) -> User | None:
    return getattr(request, "guest", None)


def close_sockets(request: HttpRequest, user: User | None, **_: Any) -> None:
    """Close the sockets of the browser that signed out, but not those of other devices."""
    if user and request.session.session_key:
        rooms.evict(user.pk, request.session.session_key)
