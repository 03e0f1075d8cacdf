"""What search engines may list. A page is left out unless its route is named here, so a new kind
of secret link is safe without anyone remembering it."""

from collections.abc import Callable, Iterator

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from play import limits
from play.learn.catalogue import LESSONS
from play.learn.variant_lessons import VARIANT_LESSONS
from play.web import branding, guests
from puzzles.library import access
from puzzles.web import public_url

_FRONT_PAGES = ("lobby", "daily", "daily-archive", "collections", "learn", "open", "offline")
_LISTED = {*_FRONT_PAGES, "lesson", "variant-lesson", "collection", "puzzle", "site-page"}
# Only beginnings that every site has, since anyone can read robots.txt.
# A challenge's page is not among them, since a robot must fetch it to show its preview.
_NOT_CRAWLED = (
    "accounts/",
    "admin/",
    "api/",
    "card/",
    "g/",
    "groups/",
    "language/",
    "me/",
    "u/",
    "*/print/",
)
MAX_PUZZLES = 5000  # the newest. A crawler finds the rest through their collections

SITEMAPS = limits.Limit(
    "sitemaps", _("The sitemap has been read a great many times."), per_address=30
)

View = Callable[[HttpRequest], HttpResponse]


def mark_unlisted(get_response: View) -> View:
    """Middleware. Unlike robots.txt, this also holds under a sub-path."""

    def answer(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        route = request.resolver_match
        listed = route and route.view_name in _LISTED and "key" not in route.kwargs
        if not (listed and branding.current().searchable):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return answer


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    root = reverse("lobby")
    if branding.current().searchable:
        lines = [f"Disallow: {root}{path}" for path in _NOT_CRAWLED]
        lines += ["", f"Sitemap: {public_url(request, reverse('sitemap'))}"]
    else:
        lines = [f"Disallow: {root}"]
    return HttpResponse("\n".join(["User-agent: *", *lines, ""]), "text/plain; charset=utf-8")


@require_safe
@cache_control(no_cache=True)  # an embargo can begin at any moment
def sitemap(request: HttpRequest) -> HttpResponse:
    if not branding.current().searchable:
        raise Http404
    SITEMAPS.spend(None, guests.address_of(request))
    addresses = [public_url(request, path) for path in _public_paths()]
    return render(request, "branding/sitemap.xml", {"addresses": addresses}, "application/xml")


def _public_paths() -> Iterator[str]:
    """What a stranger can open, whoever is asking."""
    yield from map(reverse, _FRONT_PAGES)
    yield from (lesson.url for lesson in LESSONS.values())
    yield from (lesson.url for lesson in VARIANT_LESSONS.values())
    yield from (reverse("site-page", args=[page.slug]) for page in branding.current().pages)
    puzzles = access.published_for(AnonymousUser())
    collections = access.open_collections(AnonymousUser()).filter(placements__puzzle__in=puzzles)
    for pk in collections.distinct().order_by("pk").values_list("pk", flat=True):
        yield reverse("collection", args=[pk])
    for pk in puzzles.order_by("-pk").values_list("pk", flat=True)[:MAX_PUZZLES]:
        yield reverse("puzzle", args=[pk])
