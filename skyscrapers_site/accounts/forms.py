from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.socialaccount import forms as social
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from play.game import text
from play.game.refusal import Refusal
from skyscrapers_site.accounts import mail, names
from skyscrapers_site.accounts.models import User

_NO_AUTOCORRECT = {"autocapitalize": "none", "spellcheck": "false"}


def _describe_name_field(field: forms.Field) -> None:
    field.label = _("Name")
    field.help_text = _("Other players see it. Use %(rule)s") % {"rule": names.RULE}
    field.widget.attrs |= {"maxlength": names.MAX_LENGTH, **_NO_AUTOCORRECT}


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name")
        self.fields["login"].widget.attrs |= _NO_AUTOCORRECT
        self.fields["password"].help_text = ""
        self.fields["remember"].label = _("Stay signed in on this device")


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _describe_name_field(self.fields["username"])
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["email"].help_text = _("Only for resetting your password.")
        if not settings.SENDS_MAIL:
            del self.fields["email"]


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean(self) -> None:
        # This is asked for every address, so that the answer does not show which have accounts.
        if not self.errors and not mail.server_answers():
            raise forms.ValidationError(mail.FAILED)


class ProviderSignupForm(social.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _describe_name_field(self.fields["username"])
        del self.fields["email"]


class NicknameField(forms.CharField):
    def clean(self, value: Any) -> str:
        try:
            return text.clean(super().clean(value), text.MAX_NAME)
        except Refusal:
            raise forms.ValidationError(_("A nickname needs 1 to 24 visible characters.")) from None


class NicknameForm(forms.Form):
    nickname = NicknameField(label=_("Nickname"), max_length=text.MAX_NAME)


class PrivacyForm(forms.Form):
    is_private = forms.BooleanField(label=_("Keep my profile private"), required=False)


class DeletionForm(forms.Form):
    """Asks for the password, or for a tick in a box if the user has no password."""

    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user
        del self.fields["sure" if user.has_usable_password() else "password"]

    def clean_password(self) -> str:
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
        return ""
