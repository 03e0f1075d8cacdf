"""What the serving process saw of the doctor's request."""

from django.core import signing
from django.http import Http404, HttpRequest, JsonResponse
from django.middleware.csrf import get_token

from play.web.guests import address_of
from skyscrapers_site.serving import capacity, proxies
from skyscrapers_site.serving.wrong_setups import peer_of

HEADER = "Skyscrapers-Doctor"
_SALT = "doctor"


def new_pass() -> str:
    """Only someone with the site's secret key can make one."""
    return signing.dumps("", salt=_SALT)


def as_seen(request: HttpRequest) -> JsonResponse:
    try:
        signing.loads(request.headers.get(HEADER, ""), salt=_SALT, max_age=600)
    except signing.BadSignature:
        raise Http404 from None
    capacity.raise_open_file_limit()  # as the process that holds the sockets has
    seen = {
        "token": get_token(request),
        "peer": peer_of(request),
        "trusted": proxies.is_proxy(peer_of(request)),
        "forwarded_for": request.headers.get("X-Forwarded-For", ""),
        "address": address_of(request),
        "secure": request.is_secure(),
        "port": int(request.META["SERVER_PORT"]),
        "connections": capacity.most_connections(),
    }
    return JsonResponse(seen)
