"""The list of puzzles, and the way to every page that starts from it."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from puzzles import labels
from puzzles.admin import editor, filters, outputs
from puzzles.admin.pages import route
from puzzles.admin.selection import set_status_and_report, visible_to_curators
from puzzles.curating import statistics
from puzzles.models import Puzzle


class _ListWithMedians(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        times = statistics.median_times([puzzle.pk for puzzle in self.result_list])
        for puzzle in self.result_list:
            puzzle.median_time = times.get(puzzle.pk)


@admin.register(Puzzle)
class PuzzleAdmin(admin.ModelAdmin[Puzzle]):
    change_list_template = "bench/puzzles.html"
    list_display = ("name", "state", "grade", "effort_", "plays", "completion", "median", "votes")
    list_filter = (
        filters.StatusFilter,
        filters.VariantFilter,
        filters.SizeFilter,
        filters.LevelFilter,
        filters.TechniqueFilter,
        filters.SourceFilter,
        filters.VoteFilter,
        filters.CollectionFilter,
        filters.JobFilter,
    )
    search_fields = ("title", "author", "source")
    search_help_text = _("Number, title, author or source")
    ordering = ("-pk",)
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    actions = ("publish", "retire", "make_draft", "collect", "export", "print_", "delete_selected")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        return statistics.with_statistics(visible_to_curators())

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Puzzle], search_term: str
    ) -> tuple[QuerySet[Puzzle], bool]:
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        if number := filters.number_in(search_term):
            found |= queryset.filter(pk=number)
        return found, may_repeat

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _ListWithMedians

    def has_delete_permission(self, request: HttpRequest, obj: Puzzle | None = None) -> bool:
        """Turns off Django's own delete page for one puzzle.

        It checks before it deletes, so somebody could start playing the puzzle in between.
        """
        return obj is None and super().has_delete_permission(request)

    # These pages replace Django's form, which would hold a transaction open while the engine runs.

    def get_urls(self) -> list[URLPattern]:
        return [
            route("add/", editor.edit, "puzzles_puzzle_add", "add_puzzle"),
            route("<int:pk>/change/", editor.edit, "puzzles_puzzle_change", "view_puzzle"),
            route("<int:pk>/status/", editor.set_status, "puzzles_puzzle_status", "change_puzzle"),
            route("inspect/", editor.inspect, "puzzles_puzzle_inspect", "view_puzzle"),
            route("spares/", editor.redundant, "puzzles_puzzle_spares", "view_puzzle"),
            route("collect/", outputs.collect, "puzzles_puzzle_collect", "change_collection"),
            route("export/", outputs.export, "puzzles_puzzle_export", "view_puzzle"),
            route("print/", outputs.print_, "puzzles_puzzle_print", "view_puzzle"),
            route("delete/", outputs.delete, "puzzles_puzzle_delete_chosen", "delete_puzzle"),
            *super().get_urls(),
        ]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        raise Http404  # only an address with no number in it gets here

    # Columns

    @admin.display(description=_("puzzle"), ordering="title")
    def name(self, puzzle: Puzzle) -> str:
        return render_to_string("bench/named.html", {"puzzle": puzzle})

    @admin.display(description=_("status"), ordering="status")
    def state(self, puzzle: Puzzle) -> str:
        return render_to_string("bench/status.html", {"puzzle": puzzle})

    @admin.display(description=_("level"))
    def grade(self, puzzle: Puzzle) -> object:
        if not puzzle.solution:
            return format_html('<span class="badge error">{}</span>', _("Not proved unique"))
        return labels.LEVELS.get(puzzle.level, labels.PAST_THE_LADDER)

    @admin.display(description=_("effort"), ordering="effort")
    def effort_(self, puzzle: Puzzle) -> int | None:
        return puzzle.effort if puzzle.level else None

    @admin.display(description=_("plays"), ordering="plays")
    def plays(self, puzzle: Any) -> int:
        return int(puzzle.plays)

    @admin.display(description=_("completed"), ordering="completion")
    def completion(self, puzzle: Any) -> str | None:
        return f"{puzzle.completion:.0%}" if puzzle.plays else None

    @admin.display(description=_("median time"))
    def median(self, puzzle: Any) -> str | None:
        if puzzle.median_time is None:
            return None
        return "{}:{:02}".format(*divmod(int(puzzle.median_time // 1000), 60))

    @admin.display(description=_("felt easier · right · harder"), ordering="harder")
    def votes(self, puzzle: Any) -> str | None:
        if not (puzzle.easier or puzzle.right or puzzle.harder):
            return None
        counts = f"{puzzle.easier} · {puzzle.right} · {puzzle.harder}"
        if not (puzzle.feels_easier or puzzle.feels_harder):
            return counts
        verdict = _("Feels easier") if puzzle.feels_easier else _("Feels harder")
        return format_html('{} <span class="badge warning">{}</span>', counts, verdict)

    # Actions

    @admin.action(description=_("Publish"), permissions=["change"])
    def publish(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        set_status_and_report(request, puzzles, Puzzle.Status.PUBLISHED)

    @admin.action(description=_("Retire"), permissions=["change"])
    def retire(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        set_status_and_report(request, puzzles, Puzzle.Status.RETIRED)

    @admin.action(description=_("Make drafts"), permissions=["change"])
    def make_draft(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        set_status_and_report(request, puzzles, Puzzle.Status.DRAFT)

    @admin.action(description=_("Add to a collection…"), permissions=["change"])
    def collect(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> HttpResponse:
        return _redirect_with_selection(request, puzzles, "collect")

    @admin.action(description=_("Export…"), permissions=["view"])
    def export(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> HttpResponse:
        return _redirect_with_selection(request, puzzles, "export")

    @admin.action(description=_("Print…"), permissions=["view"])
    def print_(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> HttpResponse:
        return _redirect_with_selection(request, puzzles, "print")

    @admin.action(description=_("Delete…"), permissions=["delete"])
    def delete_selected(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> HttpResponse:
        """Replaces Django's action, which cannot cope with the thousands that an import adds."""
        return _redirect_with_selection(request, puzzles, "delete_chosen")


def _redirect_with_selection(
    request: HttpRequest, puzzles: QuerySet[Puzzle], name: str
) -> HttpResponse:
    """Redirect to a page that acts on the selected puzzles.

    “Select all” passes on the list's filters instead of ids, so any number fits in the address.
    """
    query = request.GET.copy()
    query.pop("p", None)
    if request.POST.get("select_across") != "1":
        query["id__in"] = ",".join(map(str, puzzles.values_list("pk", flat=True)))
    return redirect(f"{reverse(f'admin:puzzles_puzzle_{name}')}?{query.urlencode()}")
