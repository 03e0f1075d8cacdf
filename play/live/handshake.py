"""What the request that opens a socket says of its client, whichever the transport."""

from urllib.parse import parse_qs

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from play.live.asgi import Scope, header
from play.live.connection import Connection, Transport


def connection_for(scope: Scope, transport: Transport) -> Connection:
    cookies = parse_cookie(header(scope, b"cookie"))
    session_key = cookies.get(settings.SESSION_COOKIE_NAME, "")[:40]
    address = (scope.get("client") or [""])[0]
    return Connection(transport, _language(scope, cookies), address, session_key)


def watches(scope: Scope) -> bool:
    return parse_qs(scope["query_string"].decode("latin-1")).get("watch") == ["1"]


def _language(scope: Scope, cookies: dict[str, str]) -> str:
    """The language that the player's pages are in."""
    if len(settings.LANGUAGES) == 1:
        return settings.LANGUAGE_CODE
    request = HttpRequest()
    request.COOKIES = cookies
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    return get_language_from_request(request)
