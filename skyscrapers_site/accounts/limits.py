"""Rate limits for each network address, high enough for several classes that share one.

The limits for each name and mailbox are allauth's: see ACCOUNT_RATE_LIMITS in settings.py.
"""

from django.utils.translation import gettext_lazy as _

from play.limits import Limit

SIGN_UPS = Limit("sign-ups", _("Too many sign-ups have come from your network."), per_address=600)
SIGN_INS = Limit("sign-ins", _("Too many sign-ins have come from your network."), per_address=2000)
WRONG_PASSWORDS = Limit(
    "passwords", _("Too many wrong passwords have come from your network."), per_address=300
)
RESETS = Limit(
    "resets", _("Too many password resets have come from your network."), per_address=200
)
DOWNLOADS = Limit(
    "downloads", _("You have downloaded your data several times."), per_player=5, per_address=200
)
