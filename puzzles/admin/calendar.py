"""The calendar of dailies."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from puzzles.admin.pages import Form, page, route
from puzzles.curating import calendar, changes
from puzzles.library import access, dailies
from puzzles.models import Daily, Puzzle
from puzzles.web import posted

# The form lists only each slot's newest candidates. An older one is scheduled from its own page.
_MAX_OFFERED = 200


@admin.register(Daily)
class DailyAdmin(admin.ModelAdmin[Daily]):
    def get_urls(self) -> list[URLPattern]:
        return [
            route("", month, "puzzles_daily_changelist", "view_daily"),
            route("add/", schedule, "puzzles_daily_add", "add_daily"),
            route("<int:pk>/remove/", unschedule, "puzzles_daily_remove", "delete_daily"),
        ]


def month(request: HttpRequest) -> HttpResponse:
    today = dailies.today()
    try:
        first = date.fromisoformat(f"{request.GET.get('month', f'{today:%Y-%m}')}-01")
        before, after = first - timedelta(days=1), first + timedelta(days=31)
        weeks = calendar.weeks(first)
    except (ValueError, OverflowError):
        raise Http404 from None
    context = {"month": first, "before": before, "after": after, "today": today, "weeks": weeks}
    return page(request, "calendar", _("Dailies"), **context)


class _PuzzleField(forms.ModelChoiceField[Puzzle]):
    def label_from_instance(self, obj: Puzzle) -> str:
        name = changes.name_of(obj)
        return f"{name}: {obj.description}" if obj.title else name


class ScheduleForm(Form):
    day = forms.DateField(label=_("Day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    slot = forms.ChoiceField(label=_("Slot"))
    puzzle = _PuzzleField(
        Puzzle.objects.none(),
        label=_("Puzzle"),
        empty_label=None,
        help_text=_("A draft makes the fairest daily, since no player can have seen it."),
    )

    def __init__(
        self, *args: Any, slots: list[dailies.LineupSlot], puzzles: QuerySet[Puzzle], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.slots = {slot.name: slot for slot in slots}
        slot, puzzle = self.fields["slot"], self.fields["puzzle"]
        assert isinstance(slot, forms.ChoiceField)
        assert isinstance(puzzle, _PuzzleField)
        slot.choices, puzzle.queryset = [(each.name, each.title) for each in slots], puzzles


def schedule(request: HttpRequest) -> HttpResponse:
    """The calendar links here with a day and a slot, and a puzzle's page with that puzzle."""
    slots, puzzles = _choices(request)
    initial = {"day": request.GET.get("day") or calendar.first_free_day(slots[:1])}
    form = ScheduleForm(posted(request), initial=initial, slots=slots, puzzles=puzzles)
    if form.is_valid():
        day, puzzle = form.cleaned_data["day"], form.cleaned_data["puzzle"]
        try:
            calendar.schedule(day, form.slots[form.cleaned_data["slot"]], puzzle, request.user.pk)
        except dailies.ScheduleError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Scheduled: {name}.").format(name=puzzle))
            if not access.may_play(AnonymousUser(), puzzle):
                message = _("A collection or an access rule keeps this daily from some players.")
                messages.warning(request, message)
            return _redirect_to_month(day)
    context = {"form": form, "slots": slots, "has_puzzles": puzzles.exists()}
    return page(request, "schedule", _("Schedule a daily"), lineup=dailies.lineup(), **context)


def _choices(request: HttpRequest) -> tuple[list[dailies.LineupSlot], QuerySet[Puzzle]]:
    lineup, library = dailies.lineup(), Puzzle.objects.in_library().order_by("-pk")
    if (pk := request.GET.get("puzzle", "")).isdecimal():
        puzzle = get_object_or_404(library, pk=pk)
        fitting = [slot for slot in lineup if slot.takes(puzzle)]
        return fitting, library.filter(pk=pk)
    slots = [slot for slot in lineup if slot.name == request.GET.get("slot")] or list(lineup)
    newest = (calendar.candidates(slot).order_by("-pk")[:_MAX_OFFERED] for slot in slots)
    offered = [puzzle.pk for each in newest for puzzle in each]
    # The puzzle chosen may have stopped being a candidate, and scheduling will say why.
    if (chosen := request.POST.get("puzzle", "")).isdecimal():
        offered += library.filter(pk=chosen).values_list("pk", flat=True)
    return slots, library.filter(pk__in=offered)


@require_POST
def unschedule(request: HttpRequest, pk: int) -> HttpResponse:
    if (daily := Daily.objects.filter(pk=pk, drawn=False).first()) is None:
        messages.info(request, _("That daily has been removed already."))
        return redirect("admin:puzzles_daily_changelist")
    try:
        calendar.unschedule(daily, request.user.pk)
        messages.success(request, _("Removed. That day’s puzzle will be drawn automatically."))
    except dailies.ScheduleError as error:
        messages.error(request, str(error))
    return _redirect_to_month(daily.day)


def _redirect_to_month(day: date) -> HttpResponse:
    return redirect(f"{reverse('admin:puzzles_daily_changelist')}?month={day:%Y-%m}")
