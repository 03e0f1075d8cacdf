import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from play.game.modes import CHOOSING_MODES, Mode
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.library import stock
from puzzles.models import labels

MAX_PASTE = 100_000
LIST_ORDERS = {
    "clockwise": _("Clockwise from the top left (Codewars)"),
    "sides": _("Top, bottom, left, right (rush01)"),
}
_SUMMARIES = {
    Variant.SKYSCRAPERS: (_("Classic"), _("A clue counts the buildings that it sees.")),
    Variant.SUDOKU: (_("Sudoku"), _("Each box holds every height too.")),
    Variant.PARKS: (_("Parks"), _("Each line has a park, which is not seen.")),
    Variant.DIAGONAL: (_("Diagonal"), _("Both diagonals hold every height too.")),
    Variant.IRREGULAR: (_("Irregular"), _("Each region holds every height too.")),
    Variant.SUM: (_("Sum"), _("A clue adds up the heights that it sees.")),
    Variant.MIXED: (_("Mixed"), _("A clue is the count or the first height.")),
}


class _Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class KindForm(_Form):
    """Which shelf to play from."""

    variant = forms.ChoiceField(
        label=_("Variant"), choices=labels.DEALT_VARIANTS, initial=stock.DEFAULT.variant.value
    )
    size = forms.TypedChoiceField(
        label=_("Size"),
        choices=labels.SIZE_NAMES,
        coerce=int,
        initial=stock.DEFAULT.size,
        widget=forms.Select({"data-shelves": json.dumps(stock.KINDS)}),
    )
    level = forms.ChoiceField(
        label=_("Level"), choices=labels.LEVELS, initial=stock.DEFAULT.level.value
    )
    mode = forms.ChoiceField(
        choices=[(mode, mode) for mode in (*map(str, CHOOSING_MODES), "quick", "first")]
    )

    def clean(self) -> None:
        if self.errors or self.kind in stock.KINDS:
            return
        variant, size, level = self.kind
        if size not in variant.sizes:
            self.add_error("size", labels.sizes_of(variant))
        else:
            message = _("{kind}: no such puzzle exists. Choose another size or level.")
            self.add_error("level", message.format(kind=labels.describe(variant, size, level)))

    @property
    def variants(self) -> list[tuple[str, StrOrPromise, StrOrPromise]]:
        """The value, short name and one line of rules of each."""
        return [(variant.value, *summary) for variant, summary in _SUMMARIES.items()]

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
    mode = forms.TypedChoiceField(
        choices=[(mode.value, mode.value) for mode in CHOOSING_MODES], coerce=Mode
    )
