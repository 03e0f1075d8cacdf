"""What the features' forms share."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.library import stock
from puzzles.models import labels

MAX_PASTE = 100_000


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class ShelfForm(Form):
    """A variant, size and level that the generator can make."""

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
    def kind_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in stock.Kind._fields]

    @property
    def kind(self) -> stock.Kind:
        data = self.cleaned_data
        return stock.Kind(Variant(data["variant"]), data["size"], Level(data["level"]))
