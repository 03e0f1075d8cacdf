from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from play.game.modes import CHOOSING_MODES, Mode
from play.web.forms import MAX_PASTE, Form, ShelfForm
from puzzles.engine.ruleset import Variant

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


class KindForm(ShelfForm):
    """Which shelf to play from, and in which mode."""

    mode = forms.ChoiceField(
        choices=[(mode, mode) for mode in (*map(str, CHOOSING_MODES), "quick", "first")]
    )

    @property
    def variants(self) -> list[tuple[str, StrOrPromise, StrOrPromise]]:
        """The value, short name and one line of rules of each."""
        return [(variant.value, *summary) for variant, summary in _SUMMARIES.items()]


class GroupRoomForm(KindForm):
    mode = forms.ChoiceField(
        choices=[(mode.value, mode.value) for mode in CHOOSING_MODES if not mode.rules.private]
    )


class OpenForm(Form):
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
