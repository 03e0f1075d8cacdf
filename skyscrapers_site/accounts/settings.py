"""Settings for signing in and for mail. The site's settings take every name from here."""

from email.utils import parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from skyscrapers_site.settings import environment as env

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["skyscrapers_site.accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"
CONTACT = env.read("SKYSCRAPERS_CONTACT", str, "")

ACCOUNTS_APPS = [
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
]
ACCOUNTS_MIDDLEWARE = [
    "allauth.account.middleware.AccountMiddleware",
    "skyscrapers_site.accounts.clearing.clear_device_on_sign_out",
]

ACCOUNT_ADAPTER = "skyscrapers_site.accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "skyscrapers_site.accounts.forms.LoginForm",
    "signup": "skyscrapers_site.accounts.forms.SignupForm",
    "reset_password": "skyscrapers_site.accounts.forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_SESSION_REMEMBER = None  # ask, since a school's computers are shared
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_PREVENT_ENUMERATION = "strict"  # no form says that an address belongs to an account
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]  # urls.py has no pages for a code sent by mail
# These limit each name, mailbox and user. Network addresses are limited in limits.py instead,
# because allauth refuses a request that waits a second for a counter's lock, and a class that
# shares one address would wait that long.
ACCOUNT_RATE_LIMITS = {
    "login": None,
    "login_failed": "8/5m/key",
    "signup": None,
    "reset_password": "5/h/key",
    "reset_password_from_key": None,
    "manage_email": "10/h/user",
}

SOCIALACCOUNT_ADAPTER = "skyscrapers_site.accounts.adapters.ProviderAdapter"
SOCIALACCOUNT_FORMS = {"signup": "skyscrapers_site.accounts.forms.ProviderSignupForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False  # a name is public, so its owner picks it


def _mail_server(text: str) -> dict[str, Any]:
    url = urlsplit(text)
    usual_port = {"smtp": 25, "smtp+tls": 587, "smtps": 465}[url.scheme]
    if not url.hostname or url.path.strip("/") or url.query or url.fragment:
        raise ValueError
    return {
        "host": url.hostname,
        "port": url.port or usual_port,
        "user": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "scheme": url.scheme,
    }


def _sender(text: str) -> str:
    if "@" not in parseaddr(text)[1].strip("@") or not text.isprintable():
        raise ValueError
    return text


def _issuer(text: str) -> str:
    url = urlsplit(text)
    # Only TLS proves that an answer came from the provider, so http is allowed only on loopback.
    on_this_machine = url.scheme == "http" and url.hostname in ("localhost", "127.0.0.1", "::1")
    if not (url.hostname and (url.scheme == "https" or on_this_machine)) or url.port == 0:
        raise ValueError
    return text.rstrip("/")


def _is_configured(feature: str, *names: str) -> bool:
    """Whether a feature's variables are all set, with SKYSCRAPERS_URL, which its links need."""
    if not any(env.read(name, str, "") for name in names):
        return False
    if missing := [name for name in (*names, "SKYSCRAPERS_URL") if not env.read(name, str, "")]:
        env.problems.append(f"{feature} is only partly set up. Set {' and '.join(missing)} too.")
    return not missing


_mail: dict[str, Any] = env.read(
    "SKYSCRAPERS_MAIL_URL",
    _mail_server,
    {},
    "Use smtp+tls://user:password@host:587, smtps://user:password@host:465 or smtp://host:25, "
    "and percent-encode any / ? # in the password.",
)
DEFAULT_FROM_EMAIL = env.read(
    "SKYSCRAPERS_MAIL_FROM", _sender, "", "Give an address, such as puzzles@example.org."
)
SENDS_MAIL = _is_configured("Mail", "SKYSCRAPERS_MAIL_URL", "SKYSCRAPERS_MAIL_FROM") and bool(_mail)
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if SENDS_MAIL else 'dummy'}.EmailBackend"
EMAIL_TIMEOUT = 10
if SENDS_MAIL:
    EMAIL_HOST, EMAIL_PORT = _mail["host"], _mail["port"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail["user"], _mail["password"]
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail["scheme"] == "smtp+tls", _mail["scheme"] == "smtps"

_server_url = env.read(
    "SKYSCRAPERS_OIDC_ISSUER",
    _issuer,
    "",
    "Give the provider's https address, such as https://login.example.org/realms/school.",
)
_provider = {
    "provider_id": "sso",
    "name": env.read("SKYSCRAPERS_OIDC_NAME", str, "OpenID Connect"),
    "client_id": env.read("SKYSCRAPERS_OIDC_CLIENT_ID", str, ""),
    "secret": env.read("SKYSCRAPERS_OIDC_CLIENT_SECRET", str, ""),
    "settings": {
        "server_url": _server_url,
        "scope": ["openid", "profile"],
        "oauth_pkce_enabled": True,
    },
}
SOCIALACCOUNT_PROVIDERS = {}
if _is_configured(
    "OpenID Connect",
    "SKYSCRAPERS_OIDC_ISSUER",
    "SKYSCRAPERS_OIDC_CLIENT_ID",
    "SKYSCRAPERS_OIDC_CLIENT_SECRET",
):
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {"APPS": [_provider]}
