"""A request as its client sent it, from what a proxy has passed on."""

from ipaddress import IPv6Address, ip_address

from django.conf import settings

from play.live.asgi import Scope, header


def as_client_sent_it(scope: Scope) -> Scope:
    """Forwarded headers count only if a trusted proxy sent them. `peer` keeps who connected."""
    peer = (scope.get("client") or [""])[0]
    scope = {**_within_site(scope), "peer": peer}
    if not is_proxy(peer):
        return scope
    # Each proxy appends the address that it saw. The client is the last one that is not a trusted
    # proxy, since anything before that could have been forged by the client.
    hops = [hop.strip() for hop in header(scope, b"x-forwarded-for").split(",") if hop.strip()]
    scope["client"] = (next((hop for hop in reversed(hops) if not is_proxy(hop)), peer), 0)
    if scope["type"] == "http" and first_scheme(header(scope, b"x-forwarded-proto")) == "https":
        scope["scheme"] = "https"
    return scope


def first_scheme(forwarded_proto: str) -> str:
    """Some proxies add theirs to the list, as with addresses."""
    return forwarded_proto.partition(",")[0].strip().lower()


def is_proxy(address: str) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    if isinstance(parsed, IPv6Address):
        parsed = parsed.ipv4_mapped or parsed
    return any(parsed in network for network in settings.TRUSTED_PROXIES)


def under_site_path(scope: Scope) -> Scope:
    """Pages and static files are routed by their whole path."""
    return {**scope, "path": settings.SITE_PATH + scope["path"]} if settings.SITE_PATH else scope


def _within_site(scope: Scope) -> Scope:
    """Without the sub-path, which a proxy may or may not have taken off."""
    if not settings.SITE_PATH:
        return scope
    path = scope["path"]
    if f"{path}/".startswith(f"{settings.SITE_PATH}/"):
        path = path.removeprefix(settings.SITE_PATH)
    # A site at the host's root may have cookies of the same names. A browser sends ours first,
    # since their path is longer, and Django takes the last.
    cookies = b";".join(value for name, value in scope["headers"] if name == b"cookie")
    headers = [pair for pair in scope["headers"] if pair[0] != b"cookie"]
    headers.append((b"cookie", b";".join(reversed(cookies.split(b";")))))
    return {**scope, "path": path, "headers": headers}
