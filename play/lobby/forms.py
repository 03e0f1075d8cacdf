from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from play.game.modes import Mode
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.library import stock
from puzzles.models import labels

MAX_PASTE = 100_000
LIST_ORDERS = {
    "clockwise": _("Clockwise from the top left (Codewars)"),
    "sides": _("Top, bottom, left, right (rush01)"),
}


class _Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class _SizeSelect(forms.Select):
    """Each option names the variants that have its size, for lib/sizes.js."""

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        variants = [variant.value for variant in Variant if option["value"] in variant.sizes]
        option["attrs"]["data-variants"] = " ".join(variants)
        return option


class KindForm(_Form):
    """Which shelf to play from."""

    variant = forms.ChoiceField(
        label=_("Variant"), choices=labels.VARIANTS, initial=stock.DEFAULT.variant.value
    )
    size = forms.TypedChoiceField(
        label=_("Size"),
        choices=labels.SIZE_NAMES,
        coerce=int,
        initial=stock.DEFAULT.size,
        widget=_SizeSelect,
    )
    level = forms.ChoiceField(
        label=_("Level"), choices=labels.LEVELS, initial=stock.DEFAULT.level.value
    )
    mode = forms.ChoiceField(choices=[(mode, mode) for mode in (*map(str, Mode), "quick")])

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["size"] not in Variant(data["variant"]).sizes:
            self.add_error("size", _("Skyscraper Sudoku comes in 6×6 (Mini) and 9×9."))

    @property
    def kind_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in stock.Kind._fields]

    @property
    def kind(self) -> stock.Kind:
        data = self.cleaned_data
        return stock.Kind(Variant(data["variant"]), data["size"], Level(data["level"]))


class OpenForm(_Form):
    puzzle = forms.CharField(
        label=_("Puzzle"),
        max_length=MAX_PASTE,
        strip=False,  # a spreadsheet's rows begin with an empty field
        widget=forms.Textarea(
            {"rows": 7, "class": "code", "spellcheck": "false", "autocapitalize": "off"}
        ),
    )
    format = forms.ChoiceField(
        label=_("Format"),
        required=False,
        choices={"": _("Detect it"), **LIST_ORDERS},
    )
    mode = forms.TypedChoiceField(choices=[(mode.value, mode.value) for mode in Mode], coerce=Mode)
