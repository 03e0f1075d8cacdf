"""The editor in the site's own frame, for any account."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import user_passes_test
from django.db.models import Avg, Count
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from play import limits
from play.models import OwnPuzzle
from play.models.users import User
from play.setting import own_puzzles
from play.setting.checking import CHECKS, PlayersChecker, RestingError
from play.web import guests
from puzzles.editor import grid_form, workspace
from puzzles.editor.checking import Checker
from puzzles.formats.values import tidy

for_accounts = user_passes_test(lambda user: isinstance(user, User) and not user.is_guest)


class OwnPuzzleForm(grid_form.GridForm):
    title = forms.CharField(label=_("Title"), max_length=OwnPuzzle.MAX_TITLE, required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def edit(request: HttpRequest, key: str = "") -> HttpResponse:
    """With a key, it starts from one of the player's saved puzzles."""
    setter = guests.player(request)
    original = get_object_or_404(setter.own_puzzles, key=key) if key else None
    initial = grid_form.fields_of(original.puzzle.value if original else grid_form.BLANK)
    initial["title"] = original.title if original else ""
    form = OwnPuzzleForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            limits.SEARCHES.spend(setter.pk, guests.address_of(request))
            own = own_puzzles.save(setter, form.value, tidy(form.cleaned_data["title"]))
        except (own_puzzles.SettingError, limits.LimitError) as error:
            form.add_error(None, str(error))
        else:
            workspace.note_saved(request)
            messages.success(request, _("Saved."))
            return redirect(own)
    context = {"form": form, "original": original, **workspace.context(request)}
    return render(request, "setting/editor.html", context)


@require_safe
@for_accounts
def check(
    request: HttpRequest, question: Callable[[Checker, QueryDict], HttpResponse]
) -> HttpResponse:
    """The page asks this after each key."""
    user_id = guests.player(request).pk
    try:
        CHECKS.spend(user_id, guests.address_of(request))
        return question(PlayersChecker(user_id), request.GET)
    except limits.LimitError as error:
        return _later(error, error.retry_after)
    except RestingError as error:
        return _later(error, 10)


def _later(error: Exception, seconds: int) -> HttpResponse:
    return JsonResponse({"error": str(error)}, status=429, headers={"Retry-After": str(seconds)})


@require_safe
@for_accounts
def mine(request: HttpRequest) -> HttpResponse:
    listed = guests.player(request).own_puzzles.select_related("puzzle").order_by("-pk")
    rated = listed.annotate(beauty=Avg("ratings__stars"), raters=Count("ratings"))
    return render(request, "setting/mine.html", {"puzzles": rated})
