from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from play.groups import limits, login_codes, roster
from play.models import Group, Membership


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return roster.tidy(super().to_python(value) or "")


class RosterField(forms.CharField):
    """Gives the names in the text."""

    def __init__(self, *, required: bool) -> None:
        super().__init__(
            label=_("Roster"),
            required=required,
            strip=False,  # a spreadsheet's row may begin with an empty cell
            max_length=limits.MAX_ROSTER_LENGTH,
            widget=forms.Textarea({"rows": 8, "spellcheck": "false", "dir": "auto"}),
        )
        del self.widget.attrs["maxlength"]  # a browser would cut a long paste without a word

    def clean(self, value: Any) -> list[str]:
        try:
            return roster.read(super().clean(value))
        except roster.RosterError as error:
            raise forms.ValidationError(str(error)) from None


class NameForm(forms.Form):
    name = NameField(label=_("Name"), max_length=Group.MAX_NAME)


class NewGroupForm(NameForm):
    roster = RosterField(required=False)
    roster.help_text = _(
        "Optional, for a class. Paste the pupils’ names, one a line or from a spreadsheet. "
        "Each gets an account and a login card. Only the group’s owners see these names."
    )


class RosterForm(forms.Form):
    roster = RosterField(required=True)
    roster.help_text = _(
        "Paste names, one a line or from a spreadsheet. Those who are here already are skipped."
    )


class RealNameForm(forms.Form):
    real_name = NameField(label=_("Real name"), max_length=Membership.MAX_REAL_NAME)


class LoginCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Login code"),
        max_length=500,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    remember = forms.BooleanField(label=_("Stay signed in on this device"), required=False)

    def clean_code(self) -> str:
        code = login_codes.as_typed(self.cleaned_data["code"])
        if len(code) != login_codes.LENGTH:
            message = _("A login code has {length} letters and digits. Check it against your card.")
            raise forms.ValidationError(message.format(length=login_codes.LENGTH))
        return code
