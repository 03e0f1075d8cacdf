"""The codes on pupils' cards.

The database holds only a keyed hash of each. So that the page of cards survives a reload, a code
is derived from a random key in a cookie of the owner who made it. That browser can work the code
out again for a day. Nobody else can, even with the database and the site's secret key.
"""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from functools import wraps
from typing import Any
from unicodedata import normalize

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from play import rooms
from play.models import LoginCode
from play.models.users import User
from play.rooms.actions import CODE_ALPHABET
from play.web.repeats import View

LENGTH = 12  # 51 bits
SHOWN_FOR = timedelta(days=1)
_COOKIE = "card_key"


def with_card_key(view: View) -> View:
    """For each page that makes or shows cards, or has a form that will.

    The form's page sets the cookie, since a double tap drops the answer to the first POST.
    """

    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.COOKIES.get(_COOKIE):
            return view(request, *args, **kwargs)
        request.COOKIES[_COOKIE] = secrets.token_urlsafe(32)
        response = view(request, *args, **kwargs)
        response.set_cookie(
            _COOKIE,
            request.COOKIES[_COOKIE],
            path=settings.SESSION_COOKIE_PATH,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    return answer


def card_key(request: HttpRequest) -> str:
    return f"{request.user.pk} {request.COOKIES[_COOKIE]}"


def issue(pupil: User, key: str) -> None:
    fields = {"digest": _digest(_derive(pupil, key)), "made_at": timezone.now()}
    LoginCode.objects.update_or_create(user=pupil, defaults=fields)


def replace(pupil: User, key: str) -> None:
    """The old card stops working, and whoever signed in with it is signed out."""
    pupil.set_unusable_password()  # a fresh random one, and sessions are tied to it
    pupil.save(update_fields=["password"])
    issue(pupil, key)
    rooms.evict(pupil.pk)


def printable(stored: Iterable[LoginCode], key: str) -> dict[int, str]:
    """By user id, the codes that were lately made with this key, as XXXX-XXXX-XXXX."""
    since = timezone.now() - SHOWN_FOR
    return {
        row.user_id: "-".join(code[start : start + 4] for start in range(0, LENGTH, 4))
        for row in stored
        if row.made_at > since and _digest(code := _derive(row.user, key)) == row.digest
    }


def as_typed(text: str) -> str:
    """The code in what somebody typed or pasted, which may be the card's whole link."""
    return "".join(filter(str.isalnum, normalize("NFKC", text).rpartition("#")[2].upper()))


def holder_of(code: str) -> User | None:
    return User.objects.filter(login_code__digest=_digest(code), is_active=True).first()


def _derive(pupil: User, key: str) -> str:
    # The unusable password is random, and is replaced with the card.
    source = f"{key} {pupil.password}"
    number = int.from_bytes(salted_hmac("login code", source, algorithm="sha256").digest())
    base = len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(LENGTH))


def _digest(code: str) -> str:
    return salted_hmac("login code digest", code, algorithm="sha256").hexdigest()
