from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView
from ninja import NinjaAPI

from play import limits
from play.limits.allowances import local_allowance
from play.web import guests
from skyscrapers_site.api import leaderboards, players, puzzles
from skyscrapers_site.api.reference import Reference

# Counted in memory, since counting in the database would make each read a write.
REQUESTS = limits.Limit("api", per_address=600, seconds=60, store=local_allowance)


def _bounded(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            REQUESTS.spend(None, guests.address_of(request))
        except limits.LimitError:
            headers = {"Retry-After": "10", "Access-Control-Expose-Headers": "Retry-After"}
            return JsonResponse({"detail": "Too Many Requests"}, status=429, headers=headers)
        return view(request, *args, **kwargs)

    return answer


def _allow_any_origin(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Let pages on any site read the answer. That is safe, as it never depends on who asks."""

    @wraps(view)
    def answer(*args: Any, **kwargs: Any) -> HttpResponse:
        response = view(*args, **kwargs)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return answer


def _open_to_all(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    return _allow_any_origin(_bounded(view))


@csrf_exempt
@_open_to_all
def _not_found(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"detail": "Not Found"}, status=404)


api = NinjaAPI(
    title="Skyscrapers API",
    version="1",
    description="Read-only, with no key. It shows what a visitor who is not signed in may see. "
    "What is not there, or not public, answers 404, and a bad parameter 422, each with a detail. "
    "More than 600 requests a minute from one address answer 429, with Retry-After.",
    urls_namespace="api",
    docs=Reference(),
    docs_decorator=_open_to_all,
)
api.add_decorator(_open_to_all, mode="view")
api.add_router("", puzzles.router, tags=["Puzzles"])
api.add_router("/leaderboards", leaderboards.router, tags=["Leaderboards"])
api.add_router("/players", players.router, tags=["Players"])

urlpatterns = [
    path("api/v1/", RedirectView.as_view(pattern_name="api:openapi-view")),
    path("api/v1/", api.urls),
    re_path("^api/v1/", _not_found),
]
