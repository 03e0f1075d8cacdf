"""A client's address and scheme, from forwarded headers only if a trusted proxy sent them."""

from ipaddress import ip_address

from django.conf import settings

from play.live.asgi import Scope, header


def as_client_sent_it(scope: Scope) -> Scope:
    peer = scope.get("client")
    if not peer or not _is_proxy(peer[0]):
        return scope
    # Each proxy appends the address that it saw. The client is the last one that is not a trusted
    # proxy, since anything before that could have been forged by the client.
    hops = [hop.strip() for hop in header(scope, b"x-forwarded-for").split(",") if hop.strip()]
    client = next((hop for hop in reversed(hops) if not _is_proxy(hop)), peer[0])
    scope = {**scope, "client": (client, 0)}
    if scope["type"] == "http" and header(scope, b"x-forwarded-proto") == "https":
        scope["scheme"] = "https"
    return scope


def _is_proxy(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)
    except ValueError:
        return False
