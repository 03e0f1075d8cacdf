from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView
from ninja import NinjaAPI

from skyscrapers_site.api import leaderboards, players, puzzles
from skyscrapers_site.api.reference import Reference


def _allow_any_origin(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Let pages on any site read the answer. That is safe, as it never depends on who asks."""

    @wraps(view)
    def answer(*args: Any, **kwargs: Any) -> HttpResponse:
        response = view(*args, **kwargs)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return answer


@csrf_exempt
@_allow_any_origin
def _not_found(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"detail": "Not Found"}, status=404)


api = NinjaAPI(
    title="Skyscrapers API",
    version="1",
    description="Read-only, with no key. It shows what a visitor who is not signed in may see. "
    "What is not there, or not public, answers 404, and a bad parameter 422, each with a detail.",
    urls_namespace="api",
    docs=Reference(),
    docs_decorator=_allow_any_origin,
)
api.add_decorator(_allow_any_origin, mode="view")
api.add_router("", puzzles.router, tags=["Puzzles"])
api.add_router("/leaderboards", leaderboards.router, tags=["Leaderboards"])
api.add_router("/players", players.router, tags=["Players"])

urlpatterns = [
    path("api/v1/", RedirectView.as_view(pattern_name="api:openapi-view")),
    path("api/v1/", api.urls),
    re_path("^api/v1/", _not_found),
]
