"""A visitor becomes a player at their first click, with no account."""

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from play import limits
from play.models.users import User


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def player(request: HttpRequest) -> User:
    """The signed-in user, or a guest made and signed in now."""
    if isinstance(request.user, User):
        if request.user.is_guest:
            _renew_cookie(request)
        return request.user
    # Signing in changes the CSRF secret, which would break each form that is open in another tab
    # or behind the Back button. A new guest has nothing to protect, so theirs stays.
    secret = request.META.get("CSRF_COOKIE")
    # One commit holds all of this, since on SQLite every move waits while a commit is synced.
    with transaction.atomic():
        limits.GUESTS.spend(None, address_of(request))
        guest = User.objects.create_guest()
        login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
        request.session.save()  # or the middleware would, in a second commit
    if secret:
        request.META["CSRF_COOKIE"] = secret
    return guest


def _renew_cookie(request: HttpRequest) -> None:
    """A guest cannot sign in again, so their cookie must last for as long as they keep playing."""
    month = f"{timezone.now():%Y-%m}"
    if request.session.get("played_in") != month:
        request.session["played_in"] = month
