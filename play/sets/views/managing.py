"""Making a set, and changing, publishing, closing and deleting it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from play.models import PuzzleSet
from play.models.sets import Stage, is_curator
from play.sets import finding, making, picking
from play.sets.bounds import SetError
from play.sets.forms import SetForm
from play.web.repeats import once_per_press

DEFAULT_MINUTES, DEFAULT_BONUS = 20, 1


@once_per_press
@require_http_methods(["GET", "HEAD", "POST"])
@finding.or_sign_in
def new(request: HttpRequest, code: str = "") -> HttpResponse:
    """A group's set, or else one for the whole site."""
    group = finding.group_for(request, code) if code else None
    if not (group.has_owner(request.user) if group else is_curator(request.user)):
        raise PermissionDenied
    draft = PuzzleSet(group=group, zone=timezone.get_default_timezone_name())
    draft.minutes, draft.bonus = DEFAULT_MINUTES, DEFAULT_BONUS
    if group is None or request.GET.get("kind") == PuzzleSet.Kind.CONTEST:
        draft.kind, draft.clock = PuzzleSet.Kind.CONTEST, PuzzleSet.Clock.ROUND
    form = SetForm(request.POST or None, draft)
    if form.is_valid():
        try:
            return redirect("set-puzzles", making.create(draft).code)
        except SetError as error:
            form.add_error(None, str(error))
    return render(request, "sets/form.html", {"form": form, "group": group})


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, code: str) -> HttpResponse:
    found, _owner = finding.managed_set(request, code)
    if request.method == "POST":
        with transaction.atomic():
            # The worker may be closing or repeating the set at this moment.
            form = SetForm(request.POST, picking.lock(found))
            if not form.set.is_over and form.is_valid():
                form.set.save()
                picking.hold_all(form.set)
                return redirect(found)
    else:
        form = SetForm(None, found)
    if found.is_over:  # not the form's set, which may hold a refused time
        messages.error(request, _("This set’s window is over, so it cannot be changed."))
        return redirect(found)
    return render(request, "sets/form.html", {"form": form, "set": found, "group": found.group})


@require_POST
def publish(request: HttpRequest, code: str) -> HttpResponse:
    found, _owner = finding.managed_set(request, code)
    try:
        picking.publish(found)
    except SetError as error:
        messages.error(request, str(error))
        return redirect("set-puzzles", code)
    return redirect(found)


@require_http_methods(["GET", "HEAD", "POST"])
def close(request: HttpRequest, code: str) -> HttpResponse:
    found, _owner = finding.managed_set(request, code)
    if request.method == "POST":
        making.end_window(found)
    elif found.stage is Stage.OPEN:
        return render(request, "sets/close.html", {"set": found})
    return redirect(found)


@once_per_press
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, code: str) -> HttpResponse:
    found, _owner = finding.managed_set(request, code)
    if request.method != "POST":
        return render(request, "sets/delete.html", {"set": found})
    found.delete()
    messages.success(request, _("“{title}” has been deleted.").format(title=found.title))
    return redirect("group-sets", found.group.code) if found.group else redirect("sets")
