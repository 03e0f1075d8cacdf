"""Rate limits for each network address, high enough for several classes that share one.

The limits for each name and mailbox are allauth's: see ACCOUNT_RATE_LIMITS in settings.py.
"""

from django.utils.translation import gettext_lazy as _

from play.limits import Limit

SIGN_UPS = Limit("sign-ups", 600, 0, 600, _("Too many sign-ups have come from your network."))
SIGN_INS = Limit("sign-ins", 600, 0, 2000, _("Too many sign-ins have come from your network."))
WRONG_PASSWORDS = Limit(
    "passwords", 600, 0, 300, _("Too many wrong passwords have come from your network.")
)
RESETS = Limit("resets", 600, 0, 200, _("Too many password resets have come from your network."))
DOWNLOADS = Limit("downloads", 600, 5, 200, _("You have downloaded your data several times."))
