"""A puzzle's rules, clues and givens as the editor's fields, and what its script needs for them."""

from typing import Any

import msgspec
from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from puzzles import formats
from puzzles.engine.clues import CLUE_KINDS
from puzzles.engine.clues.kind import sights_by_clue
from puzzles.engine.description import describe
from puzzles.engine.geometry import Box, Regions, geometry
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.ruleset import BOXES, SIZES, InvalidPuzzleError, Variant, ruleset
from puzzles.formats.draft import Draft
from puzzles.models import labels
from puzzles.models.puzzle import DIGITS, digits

PARK = "P"
"""Among the givens. As a digit, it would become a building when the number of parks is changed."""

BLANK = Puzzle(5, (0,) * 20, (0,) * 25)


def _shape_name(size: int, box: Box | None) -> str:
    return f"{Variant.SUDOKU if box else Variant.SKYSCRAPERS}-{size}"


_SHAPES = {
    _shape_name(size, box): (size, box)
    for size, box in (*((n, None) for n in SIZES), *BOXES.items())
}
_WITH_BOXES = _("{size} with Sudoku boxes")


class GridForm(forms.Form):
    """Each rule is blank or absent in a plain puzzle, as in a form that 0.1.0 sent."""

    shape = forms.ChoiceField(
        label=_("Size"),
        choices={
            name: format_lazy(_WITH_BOXES if box else "{size}", size=labels.SIZE_NAMES[size])
            for name, (size, box) in _SHAPES.items()
        },
    )
    parks = forms.ChoiceField(
        label=_("Parks in each row"), choices={"": _("None"), 1: 1, 2: 2}, required=False
    )
    clue = forms.ChoiceField(
        label=_("A clue gives"),
        choices={
            "": _("How many are seen"),
            "sum": _("The sum of the heights seen"),
            "mixed": _("How many, or the first height"),
        },
        required=False,
    )
    diagonals = forms.BooleanField(label=_("Diagonals"), required=False)
    # In these three, each place has one character, and 0 is a blank.
    regions = forms.RegexField(r"^[0-9]+$", max_length=81, widget=forms.HiddenInput, required=False)
    clues = forms.RegexField(r"^[0-9a-zA-Z]+$", max_length=36, widget=forms.HiddenInput)
    givens = forms.RegexField(rf"^[0-9{PARK}]+$", max_length=81, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        size, box = _SHAPES[data["shape"]]
        regions = tuple(map(int, data["regions"]))
        if not box:  # with boxes, the setter should hear that no painting will do
            _check_painted(size, regions)
        parts = {
            "box": box,
            "parks": int(data["parks"] or 0),
            "diagonals": data["diagonals"],
            "regions": regions or None,
            "clue": data["clue"] or "count",
        }
        givens = [formats.PARK if given == PARK else int(given) for given in data["givens"]]
        try:
            self.value = Draft(size, list(map(DIGITS.index, data["clues"])), givens, parts).puzzle()
        except (InvalidPuzzleError, formats.FormatError) as error:
            raise forms.ValidationError(str(error)) from None

    @property
    def has_more_rules(self) -> bool:
        return any(self[name].value() for name in ("parks", "clue", "diagonals", "regions"))


def _check_painted(size: int, regions: Regions) -> None:
    if left := regions.count(0):
        message = ngettext(
            "Paint the regions: {count} cell is in none yet, at {cell}.",
            "Paint the regions: {count} cells are in none yet, from {cell} on.",
            left,
        )
        cell = geometry(size).cell_name(regions.index(0))
        raise forms.ValidationError(message.format(count=left, cell=cell))


def fields_of(value: Puzzle) -> dict[str, Any]:
    """What a `GridForm` holds for this puzzle."""
    tallest = value.rules.tallest
    return {
        "shape": _shape_name(value.size, value.box),
        "parks": value.parks or "",
        "clue": value.rules.parts.get("clue", ""),
        "diagonals": value.diagonals,
        "regions": digits(label + 1 for label in value.regions or ()),
        "clues": digits(value.clues),
        "givens": "".join(PARK if given > tallest else str(given) for given in value.givens),
    }


def tables() -> dict[str, Any]:
    """With these the script draws any grid at once, even one that is not yet a valid puzzle."""
    return {
        "digits": DIGITS,
        "shapes": {
            name: {
                "size": size,
                "houses": msgspec.to_builtins(describe(ruleset(size, box, diagonals=True)).houses),
            }
            for name, (size, box) in _SHAPES.items()
        },
        "highestClues": {
            name: {tallest: max(sights_by_clue(kind, tallest)) for tallest in range(1, SIZES.stop)}
            for name, kind in CLUE_KINDS.items()
        },
    }
