"""The refusal of a request for which there was no time. Nothing was done, so it can be sent again.

A browser reloads a page by the `Refresh` header. static/site/busy.js sends a form or a fetch again.
"""

import io
import random
from contextlib import suppress
from urllib.parse import parse_qsl

from csp.utils import build_policy
from django.core.handlers.asgi import ASGIRequest, get_script_prefix
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import set_script_prefix
from django.utils import translation
from django.utils.translation import gettext as _

from play.live.asgi import Scope, header
from play.live.origins import is_own_origin
from skyscrapers_site.serving.pages import Reply

RETRY_SECONDS = (2, 6)  # Each is told a time in this range, so that they do not return together.
_MOST_FIELDS = 1000
_MOST_FORM_BYTES = 256 * 1024


def refusal(scope: Scope, body: bytes) -> Reply:
    seconds = random.randint(*RETRY_SECONDS)
    request = ASGIRequest(scope, io.BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        if "text/html" in header(scope, b"accept"):
            response = _page(request, body, seconds)
        else:
            message = _("The server is busy. Try again in a moment.")
            response = HttpResponse(message, "text/plain; charset=utf-8")
    response.status_code = 503
    response["Retry-After"] = response["Skyscrapers-Busy"] = seconds
    response["Content-Length"] = len(response.content)
    response["Cache-Control"] = "no-store"
    return Reply.of(response)


def _page(request: ASGIRequest, body: bytes, seconds: int) -> HttpResponse:
    set_script_prefix(get_script_prefix(request.scope))
    is_form = request.method == "POST"
    context = {"seconds": seconds, "is_form": is_form, "fields": is_form and _fields(request, body)}
    response = HttpResponse(render_to_string("busy.html", context))
    response["Content-Security-Policy"] = build_policy()
    if not is_form:
        response["Refresh"] = seconds
    return response


def _fields(request: ASGIRequest, body: bytes) -> list[tuple[str, str]]:
    """What the page can send again: never a file, nor a form that another site sent."""
    is_plain = request.content_type == "application/x-www-form-urlencoded"
    if is_plain and len(body) <= _MOST_FORM_BYTES and is_own_origin(dict(request.scope)):
        with suppress(ValueError):
            return parse_qsl(body.decode(), keep_blank_values=True, max_num_fields=_MOST_FIELDS)
    return []
