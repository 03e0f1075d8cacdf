"""Whether a page that opens a socket is one of this site's."""

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from play.live.asgi import Scope, header


def is_own_origin(scope: Scope) -> bool:
    return is_own(header(scope, b"origin"), header(scope, b"host"))


def is_own(origin: str, host: str) -> bool:
    """Channels' own check ignores the port, which would admit any other site on this host.

    A proxy may drop the port from `Host`, so the addresses in the settings count as well.
    """
    origin, host = origin.lower(), host.lower()
    schemes = ["https"] if settings.SITE_URL.startswith("https:") else ["http", "https"]
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return origin in settings.CSRF_TRUSTED_ORIGINS or (
        allowed and origin in [f"{scheme}://{host}" for scheme in schemes]
    )
