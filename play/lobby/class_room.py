"""The way into a practice or teams, which keeps them off the front page's first screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from play.lobby.forms import KindForm


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """Its form goes to the lobby, as the front page's does."""
    return render(request, "lobby/class_room.html", {"form": KindForm(initial={"size": 4})})
