"""Where this site differs from allauth's defaults."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from play import rooms
from play.models import LoginCode
from play.web import branding, guests
from puzzles.web import public_url
from skyscrapers_site.accounts import guest_history, limits, mail, names
from skyscrapers_site.accounts.guest_sessions import guest_of
from skyscrapers_site.accounts.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return branding.current().sign_up_open

    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate_name(username)
        if not shallow:
            User.objects.require_free(username)
        return names.normalised(username)

    # Signing in

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """allauth leaves capitals to the database, so give it the name as it is stored."""
        if user := User.objects.named(credentials.get("username") or "").first():
            credentials["username"] = user.username
        return super().authenticate(request, **credentials)

    def login(self, request: HttpRequest, user: User) -> None:
        guest = guest_of(request)
        # The merge comes first, so that the guest keeps their session if it fails.
        must_ask = guest and not guest_history.settle(request, guest, user)
        super().login(request, user)
        if guest and must_ask:
            request.session[guest_history.UNDECIDED] = guest.pk

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> Any:
        response = super().post_login(request, user, **kwargs)
        if guest_history.undecided_guest(request):
            return redirect(reverse("account-guest", query={"next": response.url}))
        return response

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        limits.WRONG_PASSWORDS.check(None, guests.address_of(request))
        super().pre_authenticate(request, **credentials)

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        limits.WRONG_PASSWORDS.spend(None, guests.address_of(request))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth adds the Host header, in which a client could vary the port to get more tries.
        return names.folded(str(credentials.get("username", "")))

    def get_client_ip(self, request: HttpRequest) -> str:
        return guests.address_of(request)

    def is_reauthentication_required(self, **_: Any) -> bool:
        user = context.request.user
        return user.is_anonymous or bool(user.has_usable_password())

    # Passwords

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        self._delete_login_attempts_cached_email(context.request, username=user.username)
        if not user.is_pupil:  # a released pupil has now taken the account over from the card
            LoginCode.objects.filter(user=user).delete()
        rooms.evict(user.pk)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    # Mail. Links use the site's configured address, since a request's Host header can be forged.

    def format_email_subject(self, subject: str) -> str:
        return f"[{branding.current().name}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = {"name": branding.current().name, "domain": urlsplit(settings.SITE_URL).netloc}
        try:
            super().send_mail(template_prefix, email, context | {"current_site": site})
        except OSError as error:
            mail.log_failure(error)
            self.request.mail_failed = True
            # A reset is mailed only to an account's address, so its failure would give that away.
            if not template_prefix.endswith("password_reset_key"):
                messages.error(self.request, mail.FAILED)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        says_sent = (message_template or "").endswith("_sent.txt")
        if not (says_sent and hasattr(request, "mail_failed")):
            super().add_message(request, level, message_template, *args, **more)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return public_url(self.request, urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return public_url(request, reverse("account_confirm_email", args=[emailconfirmation.key]))


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Keeps the provider's identifier for a person, and drops all else that the provider sends."""

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        return branding.current().provider_sign_up_open

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        account = sociallogin.account
        account.extra_data, sociallogin.email_addresses = {}, []
        if account.pk:
            account.save(update_fields=["extra_data"])

    def populate_user(
        self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]
    ) -> Any:
        suggestion = str(data.get("username") or "").partition("@")[0]
        return super().populate_user(request, sociallogin, {"username": suggestion})
