"""What the features' forms share."""

import json
from functools import lru_cache
from typing import Any

from django import forms
from django.utils.safestring import SafeString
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


class _Select(forms.Select):
    """Django renders two templates for each option, which was a quarter of a room's page."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices = tuple((str(key), str(label)) for key, label in self.choices)
        # What was sent may be any text, so only a choice is kept.
        chosen = str(value) if str(value) in dict(choices) else None
        return _select(name, chosen, tuple((self.attrs | (attrs or {})).items()), choices)


@lru_cache(maxsize=256)
def _select(name: str, chosen: str | None, attrs: tuple[Any, ...], choices: Any) -> SafeString:
    return forms.Select(dict(attrs), choices).render(name, chosen)


class ShelfForm(Form):
    """A variant, size and level that the generator can make."""

    variant = forms.ChoiceField(
        label=_("Variant"),
        choices=labels.DEALT_VARIANTS,
        initial=stock.DEFAULT.variant.value,
        widget=_Select,
    )
    size = forms.TypedChoiceField(
        label=_("Size"),
        choices=labels.SIZE_NAMES,
        coerce=int,
        initial=stock.DEFAULT.size,
        widget=_Select({"data-shelves": json.dumps(stock.KINDS)}),
    )
    level = forms.ChoiceField(
        label=_("Level"), choices=labels.LEVELS, initial=stock.DEFAULT.level.value, widget=_Select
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
    def chosen(self) -> tuple[object, ...]:
        """The values and faults that `kind_fields` show, as a key for caching them."""
        return *(field.value() for field in self.kind_fields), *self.errors

    @property
    def kind(self) -> stock.Kind:
        data = self.cleaned_data
        return stock.Kind(Variant(data["variant"]), data["size"], Level(data["level"]))
