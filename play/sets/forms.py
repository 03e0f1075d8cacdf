from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from play.game.refusal import Refusal
from play.game.text import clean
from play.models import PuzzleSet
from play.sets import bounds, windows
from play.web.forms import MAX_PASTE, Form, ShelfForm
from puzzles.models import labels

DEFAULT_POINTS = 10
_FIXED_ONCE_OPEN = ("kind", "opens", "zone", "clock", "minutes", "bonus")


@cache
def _zones() -> list[tuple[str, str]]:
    return [
        (name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime"})
    ]


class WallClockField(forms.DateTimeField):
    """A time with no zone, since the form's own zone is not known until it has been read."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override("UTC"):  # which skips and repeats no hour
            read = super().to_python(value)
        if read and not 2000 <= read.year < 3000:
            raise forms.ValidationError(self.error_messages["invalid"])
        return read.replace(tzinfo=None, second=0, microsecond=0) if read else None


class SetForm(Form):
    title = forms.CharField(label=_("Title"), max_length=PuzzleSet.MAX_TITLE)
    kind = forms.ChoiceField(label=_("Kind"), choices=PuzzleSet.Kind, widget=forms.RadioSelect)
    opens = WallClockField(
        label=_("Opens"), required=False, help_text=_("Leave it blank to open at once.")
    )
    closes = WallClockField(
        label=_("Closes"), required=False, help_text=_("Leave it blank to close a week later.")
    )
    zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        help_text=_("The zone of the times above. Everyone sees them in their own."),
    )
    clock = forms.ChoiceField(
        label=_("Clock"),
        choices=PuzzleSet.Clock,
        help_text=_("A clock runs from each player’s own start."),
    )
    minutes = forms.IntegerField(
        label=_("Minutes"), min_value=1, max_value=bounds.MAX_MINUTES, required=False
    )
    bonus = forms.IntegerField(
        label=_("Time bonus"),
        min_value=0,
        max_value=bounds.MAX_BONUS,
        required=False,
        help_text=_("Points for each full minute left on the clock."),
    )
    weekly = forms.BooleanField(label=_("Repeat weekly, with fresh puzzles"), required=False)

    def __init__(self, data: Any, of: PuzzleSet) -> None:
        """Once the form is valid, `of` has its values, unsaved."""
        self.set = of
        same = ("title", "kind", "zone", "clock", "minutes", "bonus", "weekly")
        initial = {name: getattr(of, name) for name in same}
        if of.pk:
            initial["opens"], initial["closes"] = windows.local_window(of)
        super().__init__(data, initial=initial)
        self._has_opened = bool(of.pk) and of.has_opened
        if self._has_opened:
            for name in _FIXED_ONCE_OPEN:
                self.fields[name].disabled = True
            self.fields["opens"].help_text = ""
        if of.pk and hasattr(of, "next_week"):
            del self.fields["weekly"]  # the latest week has the switch

    def clean_title(self) -> str:
        try:
            return clean(self.cleaned_data["title"], PuzzleSet.MAX_TITLE)
        except Refusal:  # nothing in it shows
            raise forms.ValidationError(self.fields["title"].error_messages["required"]) from None

    def clean(self) -> None:
        if self.errors:
            return
        data, of = self.cleaned_data, self.set
        of.title, of.weekly = data["title"], data.get("weekly", False)
        if not self._has_opened:
            of.zone = data["zone"]
            self._clean_clock()
        self._clean_window()

    def _clean_clock(self) -> None:
        data, of = self.cleaned_data, self.set
        of.kind, of.clock = data["kind"], data["clock"]
        timed = of.clock != PuzzleSet.Clock.NONE
        of.minutes = data["minutes"] if timed else None
        of.bonus = (data["bonus"] or 0) if of.is_contest else 0
        if of.is_contest and not timed:
            self.add_error("clock", _("A contest needs a clock."))
        elif timed and not of.minutes:
            self.add_error("minutes", _("Say how many minutes the clock gives."))

    def _clean_window(self) -> None:
        data, of, now = self.cleaned_data, self.set, timezone.now()
        opens = data["opens"] or windows.wall_clock(now, of.zone)
        closes = data["closes"] or opens + windows.WEEK
        if closes <= opens:
            return self.add_error("closes", _("It must close after it opens."))
        windows.set_window(of, opens, closes)
        if of.closes_at <= now:
            self.add_error("closes", _("That time has passed."))
        elif closes - opens > bounds.LONGEST_WINDOW:
            message = _("A set can be open for at most {days} days.")
            self.add_error("closes", message.format(days=bounds.LONGEST_WINDOW.days))
        elif of.weekly and closes - opens > windows.WEEK:
            self.add_error("closes", _("A weekly set can be open for at most a week."))
        if of.opens_at - now > bounds.FURTHEST_AHEAD:
            message = _("It must open within {days} days.")
            self.add_error("opens", message.format(days=bounds.FURTHEST_AHEAD.days))
        return None


class PointsForm(Form):
    """Homework has no points, so its pages leave the field out."""

    points = forms.IntegerField(
        label=_("Points each"),
        min_value=1,
        max_value=bounds.MAX_POINTS,
        initial=DEFAULT_POINTS,
        required=False,
    )

    def clean_points(self) -> int:
        return int(self.cleaned_data["points"] or DEFAULT_POINTS)


class GenerateForm(ShelfForm, PointsForm):
    count = forms.IntegerField(
        label=_("How many"), min_value=1, max_value=bounds.MAX_PUZZLES, initial=3
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sizes, smallest = self.fields["size"], bounds.SMALLEST_GENERATED
        assert isinstance(sizes, forms.ChoiceField)
        sizes.choices = [each for each in labels.SIZE_NAMES.items() if each[0] >= smallest]


class PasteForm(PointsForm):
    text = forms.CharField(
        label=_("Puzzles"),
        max_length=MAX_PASTE,
        strip=False,
        help_text=_("One or more, in any format that the Paste page reads."),
        widget=forms.Textarea(
            {"rows": 6, "class": "code", "spellcheck": "false", "autocapitalize": "off"}
        ),
    )


class ChooseForm(PointsForm):
    chosen: "forms.ModelMultipleChoiceField[Any]" = forms.ModelMultipleChoiceField(
        None,
        error_messages={
            "required": _("Tick at least one puzzle."),
            "invalid_choice": _("One of these puzzles has just been set aside or changed."),
        },
    )

    def __init__(self, data: Any, among: QuerySet[Any]) -> None:
        super().__init__(data)
        chosen = self.fields["chosen"]
        assert isinstance(chosen, forms.ModelMultipleChoiceField)
        chosen.queryset = among


class SeasonForm(Form):
    dropped = forms.IntegerField(
        label=_("Worst results to drop"), min_value=0, max_value=bounds.MAX_DROPPED
    )
