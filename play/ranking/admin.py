"""Where moderators release and void solves."""

from itertools import pairwise
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from play.models import Solve
from play.ranking import updates
from play.rooms import log, script_detection
from play.web.moderating import ModeratorsList
from puzzles.models import labels
from puzzles.models.labels import clock_text

ALL = "all"


class StatusFilter(admin.SimpleListFilter):
    """The list opens on the held solves, which wait for a decision. A search covers all solves."""

    title, parameter_name = _("status"), "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        shown = (Solve.Status.HELD, Solve.Status.VOID, Solve.Status.COUNTED)
        return [*((status.value, status.label) for status in shown), (ALL, _("All"))]

    def value(self) -> str:
        return super().value() or (ALL if self.request.GET.get("q") else Solve.Status.HELD)

    def choices(self, changelist: Any) -> Any:
        # Django's own “All” comes first, and would only bring back the held solves.
        return list(super().choices(changelist))[1:]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Solve]) -> QuerySet[Solve]:
        return queryset if self.value() == ALL else queryset.filter(status=self.value())


@admin.register(Solve)
class SolveAdmin(ModeratorsList, admin.ModelAdmin[Solve]):
    permission = "play.moderate_solve"
    list_display = ("player", "kind", "mode", "clock", "status", "suspicion", "finished_at")
    list_filter = (StatusFilter,)
    list_select_related = ("user",)
    search_fields = ("user__username", "user__nickname")
    ordering = ("-pk",)
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = ("release", "void")
    fields = (*list_display, "hints", "arrivals", "on_the_device")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, extra_context)

    @admin.display(description=_("player"))
    def player(self, solve: Solve) -> str:
        return solve.user.display_name if solve.user else gettext("Anonymous")

    @admin.display(description=_("puzzle"))
    def kind(self, solve: Solve) -> str:
        return labels.describe(solve.variant, solve.size, solve.level)

    @admin.display(description=_("time"), ordering="time")
    def clock(self, solve: Solve) -> str:
        return clock_text(solve.time, tenths=True)

    # Moderators get only the timing, because a replay would show them today's daily.

    @admin.display(description=_("milliseconds between cells, at the server"))
    def arrivals(self, solve: Solve) -> str:
        return _gaps([entry.arrived for entry in _entries(solve)])

    @admin.display(description=_("milliseconds between cells, by the player’s device"))
    def on_the_device(self, solve: Solve) -> str:
        made = [entry.made for entry in _entries(solve) if entry.made is not None]
        return _gaps(made) or gettext("It did not say, though the site’s own page always does.")

    @admin.action(description=_("Release: count on the leaderboards"), permissions=["view"])
    def release(self, request: HttpRequest, solves: QuerySet[Solve]) -> None:
        done = self._decide(request, solves, Solve.Status.COUNTED, "Released.")
        text = ngettext("Released {count} solve.", "Released {count} solves.", done)
        self.message_user(request, text.format(count=done), messages.SUCCESS)

    @admin.action(description=_("Void: take off the leaderboards"), permissions=["view"])
    def void(self, request: HttpRequest, solves: QuerySet[Solve]) -> None:
        done = self._decide(request, solves, Solve.Status.VOID, "Voided.")
        text = ngettext("Voided {count} solve.", "Voided {count} solves.", done)
        self.message_user(request, text.format(count=done), messages.SUCCESS)

    def _decide(
        self, request: HttpRequest, solves: QuerySet[Solve], status: Solve.Status, entry: str
    ) -> int:
        done = 0
        for solve in solves:
            with transaction.atomic():
                if updates.decide(solve, status):
                    self.log_change(request, solve, entry)
                    done += 1
        return done


def _entries(solve: Solve) -> list[script_detection.CellTiming]:
    return script_detection.cell_timings(solve, log.of_solve(solve))


def _gaps(moments: list[int]) -> str:
    return ", ".join(str(later - earlier) for earlier, later in pairwise([0, *moments]))
