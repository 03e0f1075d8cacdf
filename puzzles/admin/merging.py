"""Saving a page that was opened before somebody else changed the same thing."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Model
from django.http import QueryDict
from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _


class MergingForm(forms.BaseForm):
    """Saves the fields that were changed on this page, and keeps the stored values of the rest.

    The page sends back the values that it opened with, in `curating/opened.html`. If a field was
    changed both here and by somebody else, the form is shown again with a warning and with all
    that was typed. Saving it a second time then replaces the other person's value.
    """

    linked_fields: Sequence[str] = ()  # these make sense only together, so they count as one field

    @property
    def opened(self) -> str:
        return json.dumps(self._stored)

    def describe_conflict(self, names: Sequence[str]) -> str:
        """What the other person made of these fields."""
        label = get_text_list([str(self[name].label) for name in names], _("and"))
        values = ", ".join(filter(None, map(self._stored_label, names)))
        return _("{field} is now “{value}”.").format(field=capfirst(label), value=values)

    def full_clean(self) -> None:
        conflicts = self._merge() if self.is_bound else []
        super().full_clean()
        if conflicts:
            message = _(
                "Not saved: somebody else changed this after you opened the page. {changes} "
                "Save again to replace that with what you see here."
            )
            changes = " ".join(map(self.describe_conflict, conflicts))
            self.add_error(None, message.format(changes=changes))

    def _merge(self) -> list[Sequence[str]]:
        """Put the other person's changes into the data. Returns the fields that both changed."""
        typed = {name: _comparable(self[name].data) for name in self.fields}
        stored, sent_back = self._stored, self._sent_back()
        # A page from before a field existed does not send it back, and has not changed it.
        opened = typed | sent_back if sent_back else stored
        assert isinstance(self.data, QueryDict)
        self.data = data = self.data.copy()
        units = [[name] for name in self.fields if name not in self.linked_fields]
        conflicts = []
        for names in ([name for name in self.linked_fields if name in self.fields], *units):
            before, mine, now = ([each[name] for name in names] for each in (opened, typed, stored))
            if now in (before, mine):
                continue
            if mine != before:
                conflicts.append(names)
                continue
            for name, values in zip(names, now, strict=True):
                data.setlist(name, values)
        return list(conflicts)

    def _sent_back(self) -> dict[str, list[str]]:
        try:
            return dict(json.loads(self.data["opened"]))
        except (KeyError, TypeError, ValueError):  # such as a page from an earlier release
            return {}

    @cached_property
    def _stored(self) -> dict[str, list[str]]:
        return {name: _comparable(self[name].initial) for name in self.fields}

    def _stored_label(self, name: str) -> str:
        choices = getattr(self.fields[name], "choices", ())
        labels = {str(value): str(label) for value, label in choices}
        return ", ".join(labels.get(value, value) for value in self._stored[name])


def _comparable(value: Any) -> list[str]:
    """A stored value or a posted one, in the same form. Browsers post line breaks as CRLF."""
    values = value if isinstance(value, list) else [value]
    texts = (str(each.pk if isinstance(each, Model) else each) for each in values if each)
    return sorted(text.replace("\r\n", "\n").strip() for text in texts)
