"""A saved puzzle's page, at its unlisted link."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Avg, Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from play.models import BeautyRating, OwnPuzzle
from play.ranking.people import Person
from play.setting import own_puzzles
from play.setting.context import OwnPuzzleContext, standing
from play.web import guests
from play.web.repeats import once_per_press
from puzzles.formats.values import tidy
from puzzles.web import public_url


class OfferForm(forms.Form):
    credit = forms.CharField(max_length=OwnPuzzle.MAX_TITLE, required=False)


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    link = _open(request, key)
    own, viewer = link.own, request.user
    is_setter = viewer == own.setter
    context = {
        "own": own,
        "setter": Person.of(own.setter),
        "is_setter": is_setter,
        "link": public_url(request, link.url),
        "closed": link.why_closed(viewer),
        "unfinished": link.unfinished(request),
        "solve": link.solves_of(viewer).select_related("game__room").first(),
        "page": link.page_of_times(request),
        "beauty": own.ratings.aggregate(mean=Avg("stars"), count=Count("pk")),
        "my_rating": own.ratings.filter(user=viewer.pk or 0).first(),
        "stars": BeautyRating.STARS,
    }
    return render(request, "setting/puzzle.html", context)


@once_per_press
@require_POST
def start(request: HttpRequest, key: str) -> HttpResponse:
    return _open(request, key).press_start(request)


@require_POST
def rate(request: HttpRequest, key: str) -> HttpResponse:
    link = _open(request, key)
    if request.user == link.maker or not link.solves_of(request.user).exists():
        raise PermissionDenied(_("A puzzle is rated by those who solved it, and not its setter."))
    stars = request.POST.get("stars", "")
    if stars in map(str, BeautyRating.STARS):
        link.own.ratings.update_or_create(user=guests.player(request), defaults={"stars": stars})
        messages.success(request, _("Thank you. Your rating is counted."))
    else:
        messages.error(request, _("A rating is from 1 to 5 stars."))
    return redirect(link.own)


@require_POST
def offer(request: HttpRequest, key: str) -> HttpResponse:
    own, form = _mine(request, key), OfferForm(request.POST)
    if "withdraw" in request.POST:
        own_puzzles.withdraw(own)
    elif not form.is_valid():
        messages.error(request, str(form.errors["credit"][0]))
    else:
        try:
            own_puzzles.offer(own, tidy(form.cleaned_data["credit"]))
        except own_puzzles.SettingError as error:
            messages.error(request, str(error))
    return redirect(own)


@once_per_press
@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    _mine(request, key).delete()
    messages.success(request, _("The puzzle is deleted, and its link no longer works."))
    return redirect("own-puzzles")


def _open(request: HttpRequest, key: str) -> OwnPuzzleContext:
    link = OwnPuzzleContext(get_object_or_404(standing(), key=key))
    link.admit(request)
    return link


def _mine(request: HttpRequest, key: str) -> OwnPuzzle:
    return get_object_or_404(OwnPuzzle, key=key, setter=request.user.pk or 0)
