"""Requests that show a proxy or an address to be set up wrongly. Each fault names its cause and
its remedy, to the visitor every time and in the log once."""

import logging
from collections import defaultdict
from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views import csrf
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from play.limits.allowances import local_allowance
from play.live import origins
from play.web.guests import address_of
from skyscrapers_site.serving import proxies

logger = logging.getLogger(__name__)

UNLISTED_HOST = _(
    "This site does not answer to the name {host}. If it should, add that to SKYSCRAPERS_HOSTS, "
    "or set SKYSCRAPERS_URL to the site’s address."
)
MALFORMED_HOST = _(
    "The site was asked for as {host}, which is not a host’s name. Have the proxy pass Host "
    "unchanged. In nginx: proxy_set_header Host $http_host;"
)
UNTRUSTED_PROXY = _(
    "The proxy at {peer} is not trusted, so the site does not know a visitor’s address, or "
    "whether they came by https. Add {peer} to SKYSCRAPERS_TRUSTED_PROXIES."
)
NO_PROTO = _(
    "The site’s address is https, but the proxy does not say that a request came that way, so "
    "each would be redirected for ever. Have it send X-Forwarded-Proto: https. In nginx: "
    "proxy_set_header X-Forwarded-Proto $scheme;"
)
NO_PROTO_OR_TRUST = _(
    "The site’s address is {url}, but a request came from {peer} with no sign of https, and would "
    "be redirected for ever. If that is a proxy, add it to SKYSCRAPERS_TRUSTED_PROXIES, and have "
    "it send X-Forwarded-Proto: https."
)
OTHER_ORIGIN = _(
    "The browser is at {origin}, but the site was asked for as {host}, so it refuses forms and "
    "games. If the first is the site’s address, set SKYSCRAPERS_URL to it, or have the proxy pass "
    "Host unchanged. In nginx: proxy_set_header Host $http_host;"
)
NO_UPGRADE = _(
    "A game’s websocket arrived as a plain request, so games use a slower transport. Unless the "
    "player’s network is to blame, have the proxy pass the Upgrade and Connection headers. In "
    "nginx: proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header "
    'Connection "upgrade";'
)

# A script cannot read the answer to a handshake, so the fault is kept for the page to ask about.
_NO_UPGRADE_SECONDS = 20
# Anyone can send any Host or Origin, so each fault has a bound on its lines in the log.
_MOST_LOGGED = 10
_logged: dict[str, set[str]] = defaultdict(set)

View = Callable[[HttpRequest], HttpResponse]


def name_faults(get_response: View) -> View:
    """Middleware, ahead of all that would refuse or redirect these requests without a word."""

    def answer(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            sent = request.headers.get("Host", "")
            if host := split_domain_port(sent)[0]:
                return _refuse(request, 400, UNLISTED_HOST, host=host)
            return _refuse(request, 400, MALFORMED_HOST, host=ascii(sent[:100]))
        if settings.SECURE_SSL_REDIRECT and not request.is_secure():
            return _to_https(request)
        if "X-Forwarded-For" in request.headers and _is_untrusted_neighbour(peer_of(request)):
            _log(UNTRUSTED_PROXY, peer=peer_of(request))  # all its players share one's limits
        return get_response(request)

    return answer


def peer_of(request: HttpRequest) -> str:
    return str(getattr(request, "scope", {}).get("peer") or address_of(request))


def _is_untrusted_neighbour(peer: str) -> bool:
    """A proxy far away is more likely a visitor's own."""
    return bool(peer) and not proxies.is_proxy(peer) and ip_address(peer).is_private


def _to_https(request: HttpRequest) -> HttpResponse:
    """A redirect, unless the visitor is there already."""
    peer, host = peer_of(request), request.get_host()
    said = proxies.first_scheme(request.headers.get("X-Forwarded-Proto", ""))
    if said == "https":
        return _refuse(request, 400, UNTRUSTED_PROXY, peer=peer)
    # A browser sends this header only by https, or to its own machine. Any other client shows a
    # loop by coming straight back.
    is_there = "Sec-Fetch-Mode" in request.headers and not (said and _is_loopback(host))
    tries = local_allowance(f"redirects:{address_of(request)} {request.path[:200]}", 2, 4)
    if is_there or not (said or tries.take()):
        if proxies.is_proxy(peer):
            return _refuse(request, 400, NO_PROTO)
        return _refuse(request, 400, NO_PROTO_OR_TRUST, url=settings.SITE_URL, peer=peer)
    # The port that served plain HTTP is not the one for TLS.
    name = split_domain_port(host)[0]
    listed = (each for each in settings.CSRF_TRUSTED_ORIGINS if _name_in(each) == name)
    return HttpResponsePermanentRedirect(next(listed, f"https://{host}") + request.get_full_path())


def _name_in(origin: str) -> str:
    return split_domain_port(origin.partition("://")[2])[0]


def _is_loopback(host: str) -> bool:
    return split_domain_port(host)[0] in ("localhost", "127.0.0.1", "[::1]")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed") and _is_from_own_page(request):
        return _other_origin(request, 403)
    return csrf.csrf_failure(request, reason)


def plain_handshake(request: HttpRequest) -> HttpResponse:
    """The socket's path, reached without an upgrade."""
    if "Sec-WebSocket-Key" not in request.headers:
        return HttpResponse("This address is for a websocket.\n", "text/plain", 426)
    if request.user.pk:
        cache.set(f"no-upgrade:{request.user.pk}", True, _NO_UPGRADE_SECONDS)
    return _refuse(request, 426, NO_UPGRADE)


@csrf_exempt
@require_POST  # so that the browser sends its Origin
def socket_fault(request: HttpRequest) -> HttpResponse:
    """Why a page's socket does not open, if the set-up is to blame."""
    origin = request.headers.get("Origin", "")
    if _is_from_own_page(request) and not origins.is_own(origin, request.get_host()):
        return _other_origin(request, 200)
    if f"no-upgrade:{request.user.pk}" in cache:
        return _refuse(request, 200, NO_UPGRADE)
    return HttpResponse(status=204)


def _is_from_own_page(request: HttpRequest) -> bool:
    """Another site's form is no fault of the set-up. It comes without our cookies."""
    has_cookie = {settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME} & request.COOKIES.keys()
    is_same = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    return bool(has_cookie and is_same and _name_in(request.headers.get("Origin", "")))


def _other_origin(request: HttpRequest, status: int) -> HttpResponse:
    host = f"{request.scheme}://{request.get_host()}"
    return _refuse(request, status, OTHER_ORIGIN, origin=request.headers["Origin"], host=host)


def _refuse(request: HttpRequest, status: int, fault: StrOrPromise, **facts: str) -> HttpResponse:
    _log(fault, **facts)
    with translation.override(translation.get_language_from_request(request)):
        text = fault.format(**facts)
        if "text/html" in request.headers.get("Accept", ""):
            # Without the request, whose host and session cannot be relied on.
            response = HttpResponse(render_to_string("wrong_setup.html", {"fault": text}))
        else:
            response = HttpResponse(text, "text/plain; charset=utf-8")
    response.status_code = status
    response["X-Content-Type-Options"] = "nosniff"
    return response


def _log(fault: StrOrPromise, **facts: str) -> None:
    with translation.override(None):
        lines, line = _logged[str(fault)], fault.format(**facts)[:600]
    if line not in lines and len(lines) < _MOST_LOGGED:
        lines.add(line)
        logger.warning("%s", line)
