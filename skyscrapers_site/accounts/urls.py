"""allauth's routes are listed one by one, so that an upgrade of it cannot add a page unnoticed."""

from allauth.account import views as allauth
from allauth.socialaccount import views as social
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.urls import URLPattern, include, path, re_path

from play.limits import Limit
from play.web.repeats import View, once_per_press
from skyscrapers_site.accounts import guest_history, views
from skyscrapers_site.accounts.guest_sessions import hide_guest
from skyscrapers_site.accounts.limits import RESETS, SIGN_INS, SIGN_UPS
from skyscrapers_site.accounts.pupils.guard import not_for_pupils


def _allauth_route(route: str, view: View, name: str, limit: Limit | None = None) -> URLPattern:
    if name not in ("account_login", "account_logout"):
        view = not_for_pupils(view)
    return re_path(f"^{route}/$", once_per_press(hide_guest(view, limit)), name=name)


_accounts = [
    path("", once_per_press(views.account), name="account"),
    path("data/", views.download, name="account-data"),
    path("delete/", once_per_press(not_for_pupils(views.delete)), name="account-delete"),
    path("guest/", once_per_press(guest_history.ask), name="account-guest"),
    _allauth_route("signup", views.Signup.as_view(), "account_signup", SIGN_UPS),
    _allauth_route("login", allauth.login, "account_login", SIGN_INS),
    _allauth_route("logout", allauth.logout, "account_logout"),
    _allauth_route("inactive", allauth.account_inactive, "account_inactive"),
    _allauth_route("reauthenticate", allauth.reauthenticate, "account_reauthenticate"),
    _allauth_route("email", views.email, "account_email"),
    _allauth_route(
        r"confirm-email/(?P<key>[-:\w]+)", allauth.confirm_email, "account_confirm_email"
    ),
    _allauth_route("password/change", allauth.password_change, "account_change_password"),
    _allauth_route("password/set", allauth.password_set, "account_set_password"),
    _allauth_route("password/reset", views.reset_password, "account_reset_password", RESETS),
    _allauth_route(
        "password/reset/done", allauth.password_reset_done, "account_reset_password_done"
    ),
    _allauth_route(
        "password/reset/key/done",
        allauth.password_reset_from_key_done,
        "account_reset_password_from_key_done",
    ),
    _allauth_route(
        "password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[^/]+)",
        allauth.password_reset_from_key,
        "account_reset_password_from_key",
        RESETS,
    ),
    _allauth_route(
        "oidc/(?P<provider_id>sso)/login", views.provider_login, "openid_connect_login", SIGN_INS
    ),
    _allauth_route(
        "oidc/(?P<provider_id>sso)/login/callback", oidc.callback, "openid_connect_callback"
    ),
    _allauth_route("oidc/signup", views.ProviderSignup.as_view(), "socialaccount_signup", SIGN_UPS),
    _allauth_route("oidc/cancelled", social.login_cancelled, "socialaccount_login_cancelled"),
    _allauth_route("oidc", social.connections, "socialaccount_connections"),
]

urlpatterns = [
    path("accounts/", include(_accounts)),
    path("", include("skyscrapers_site.accounts.pupils.urls")),
]
