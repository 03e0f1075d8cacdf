"""One puzzle's page: the visual editor, with its status and its log."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from puzzles.admin.merging import MergingForm
from puzzles.admin.pages import page
from puzzles.admin.selection import set_status_and_report, visible_to_curators
from puzzles.curating import changes, exposure
from puzzles.editor import grid_form, workspace
from puzzles.editor.checking import BUSY, Checker
from puzzles.editor.grid_form import GridForm
from puzzles.engine.ruleset import Variant
from puzzles.engine.shelves import levels_of
from puzzles.formats.values import tidy
from puzzles.library import near_copies
from puzzles.models import Puzzle
from puzzles.models.puzzle import LIBRARY
from puzzles.web import posted
from puzzles.workers import pool
from puzzles.workers.analysis import analyse


class PuzzleForm(MergingForm, GridForm):
    linked_fields = tuple(GridForm.base_fields)

    title = forms.CharField(label=_("Title"), max_length=200, required=False)
    author = forms.CharField(label=_("Author"), max_length=200, required=False)
    source = forms.CharField(
        label=_("Source"), max_length=500, required=False, help_text=_("Players do not see it.")
    )

    def __init__(self, data: Any, puzzle: Puzzle | None) -> None:
        super().__init__(data, initial=_initial(puzzle))
        self.puzzle = puzzle
        if data and puzzle is None:  # no stored puzzle, so nobody else's changes to keep
            self.data = data.copy()
            self.data.pop("opened", None)

    def describe_conflict(self, names: Sequence[str]) -> str:
        if "clues" not in names or not self.puzzle:
            return super().describe_conflict(names)
        if not hasattr(self, "value"):
            return gettext("They changed the grid.")
        differences = changes.describe_differences(self.puzzle.value, self.value)
        return _("Yours would change their grid: {changes}.").format(changes=differences)


def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    was_deleted = pk is not None and request.POST and not Puzzle.objects.filter(pk=pk).exists()
    puzzle = None if pk is None or was_deleted else get_object_or_404(visible_to_curators(), pk=pk)
    form = PuzzleForm(posted(request), puzzle)
    twin = None
    if form.is_bound and pk is not None and not request.user.has_perm("puzzles.change_puzzle"):
        raise PermissionDenied
    if was_deleted:
        message = _("Not saved: this puzzle has been deleted. Save again to keep it as a new one.")
        form.add_error(None, message)
    if form.is_valid():
        try:
            saved = _save(request, puzzle, form)
        except changes.DuplicateError as error:
            twin = error.twin
            form.add_error(None, str(error))
        except changes.ChangedMeanwhileError as error:
            form.add_error(None, str(error))
        except pool.BusyError:
            form.add_error(None, BUSY)
        else:
            workspace.note_saved(request)
            if "publish" in request.POST:
                set_status_and_report(
                    request, visible_to_curators().filter(pk=saved.pk), Puzzle.Status.PUBLISHED
                )
            return redirect("admin:puzzles_puzzle_change", saved.pk)
    context: dict[str, object] = {"form": form, "puzzle": puzzle, "twin": twin}
    if puzzle:
        context["has_shelf"] = puzzle.level in levels_of(Variant(puzzle.variant), puzzle.size)
        context["log"] = puzzle.changes.select_related("user")[:100]
        context["original"] = exposure.NearCopies().given_away_by(puzzle)
    return page(
        request, "editor", puzzle or _("New puzzle"), **workspace.context(request), **context
    )


def _initial(puzzle: Puzzle | None) -> dict[str, Any]:
    if puzzle is None:
        return grid_form.fields_of(grid_form.BLANK)
    credits_ = {column: getattr(puzzle, column) for column in ("title", "author", "source")}
    return grid_form.fields_of(puzzle.value) | credits_


def _save(request: HttpRequest, puzzle: Puzzle | None, form: PuzzleForm) -> Puzzle:
    user_id, value, data = request.user.pk, form.value, form.cleaned_data
    credits_ = changes.Credits(*(tidy(data[field]) for field in ("title", "author", "source")))
    level, message = messages.SUCCESS, _("Saved.")
    if puzzle and puzzle.value == value:
        changes.set_credits(puzzle, credits_, user_id)
        saved = puzzle
    elif puzzle:
        facts = changes.solution_columns(_checker().run(analyse, value))
        saved = changes.edit(puzzle, value, facts, credits_, user_id)
        if saved != puzzle and Puzzle.objects.filter(pk=puzzle.pk).exists():
            message = _("Saved as a new draft, in no collection. The original is unchanged.")
        elif saved.status != puzzle.status:
            level = messages.WARNING
            message = _("Saved, and unpublished: it is a draft, since it is not proved unique.")
    else:
        facts = changes.solution_columns(_checker().run(analyse, value))
        origin, note = Puzzle.Origin.EDITED, str(_("Made in the editor."))
        saved = changes.add(value, facts, credits_, origin=origin, user_id=user_id, note=note)
    messages.add_message(request, level, message)
    return saved


@require_POST
def set_status(request: HttpRequest, pk: int) -> HttpResponse:
    if (status := request.POST.get("status", "")) not in LIBRARY:
        raise Http404
    set_status_and_report(request, visible_to_curators().filter(pk=pk), Puzzle.Status(status))
    return redirect("admin:puzzles_puzzle_change", pk)


# The page calls these views after each key that the curator types.


def inspect(request: HttpRequest) -> HttpResponse:
    return _checker().inspect(request.GET)


def redundant(request: HttpRequest) -> HttpResponse:
    return _checker().redundant(request.GET)


def _checker() -> Checker:
    """Curators play too, so only the library's own secrets are open to them."""
    kept = Puzzle.objects.in_library().values("fingerprint")
    return Checker(near_copies.embargoed().exclude(fingerprint__in=kept))
