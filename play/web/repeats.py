"""Carrying out a form once when its POST arrives twice.

A second tap makes the browser drop the first answer, with the cookies that signed the player in.
So the repeat waits for the first POST to finish, and gets its redirect, session and messages.

Every rendering of a page has a CSRF token of its own, and static/site/forms.js adds the time at
which the page was shown. A press on a page that was loaded again, or gone back to, is no repeat.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH, get_token
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import csrf_exempt, csrf_protect

View = Callable[..., HttpResponseBase]

REMEMBERED_FOR = 30  # seconds
_POLL_EVERY = 0.1
_RUNNING = "running"


@dataclass(frozen=True)
class _Outcome:
    url: str
    session_key: str | None
    csrf_secret: str | None
    notices: list[Message] = field(default_factory=list)


def once_per_press(view: View) -> View:
    """Only a redirect is remembered. A form that was refused may be sent again at once.

    This is a decorator and not a middleware, because Django cancels the middleware of a request
    that the browser has dropped, whereas the view runs to its end.
    """
    # Signing in changes the CSRF secret, so a repeat must be recognised before that check.
    protected = csrf_protect(view)

    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # A bare CSRF secret as the token comes from a program, whose every POST is carried out.
        if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
            return protected(request, *args, **kwargs)
        press = (request.get_full_path(), sorted(request.POST.lists()))
        cookies = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
        key = _key(press, *(request.COOKIES.get(name) or None for name in cookies))
        if earlier := _claim_or_wait(key):
            return _repeat(request, earlier)
        try:
            response = protected(request, *args, **kwargs)
        except Exception:
            cache.delete(key)
            raise
        if isinstance(response, HttpResponseRedirect):
            outcome = _outcome(request, response)
            # A repeat may also be sent after the browser has taken this answer's cookies.
            later_key = _key(press, outcome.session_key, outcome.csrf_secret)
            outcomes = {later_key: replace(outcome, notices=[])} | {key: outcome}
            cache.set_many(outcomes, REMEMBERED_FOR)
        else:
            cache.delete(key)
        return response

    return answer


def _key(*parts: object) -> str:
    """The key includes the cookies, so that no other browser can be given this one's session."""
    return "press:" + salted_hmac(__name__, repr(parts), algorithm="sha256").hexdigest()


def _claim_or_wait(key: str) -> _Outcome | None:
    """The outcome of an earlier copy of this POST, or None if this copy is to be carried out."""
    deadline = time.monotonic() + REMEMBERED_FOR
    while time.monotonic() < deadline:
        found = cache.get(key)
        if isinstance(found, _Outcome):
            return found
        if found is None and cache.add(key, _RUNNING, REMEMBERED_FOR):
            break
        time.sleep(_POLL_EVERY)
    return None


def _outcome(request: HttpRequest, response: HttpResponseRedirect) -> _Outcome:
    session = request.session
    if session.modified and not session.is_empty():
        session.save()  # its middleware will not, if the browser has dropped this request
    storage: Any = messages.get_messages(request)
    notices = [Message(each.level, str(each.message), each.extra_tags) for each in storage]
    storage.used = False  # reading them here must not count as showing them
    return _Outcome(response.url, session.session_key, request.META.get("CSRF_COOKIE"), notices)


def _repeat(request: HttpRequest, outcome: _Outcome) -> HttpResponseRedirect:
    request.session = type(request.session)(outcome.session_key)
    request.session.modified = bool(request.session.keys())  # so that its cookie is sent
    request.META["CSRF_COOKIE"] = outcome.csrf_secret
    get_token(request)  # so that the CSRF cookie is sent too
    if outcome.notices:
        list(messages.get_messages(request))  # discard these: the outcome already includes them
    for notice in outcome.notices:
        messages.add_message(request, notice.level, notice.message, notice.extra_tags or "")
    return HttpResponseRedirect(outcome.url)
