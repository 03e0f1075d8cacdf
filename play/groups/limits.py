"""How large groups may grow, and how often their costly or guessable parts may be used."""

from django.utils.translation import gettext_lazy as _

from play.limits import Limit

MAX_GROUPS_OWNED = 20
MAX_GROUPS_JOINED = 100
MAX_MEMBERS = 1000
MAX_PUPILS = 200
MAX_ROSTER_LENGTH = 50_000  # characters

ROSTERS = Limit(
    "rosters",
    _("You have made a great many groups and rosters in a short time."),
    per_player=30,
    per_address=300,
)
NEW_CARDS = Limit(
    "cards", _("You have replaced a great many cards in a short time."), per_player=60
)
_EXPORTED = _("You have downloaded pupils’ data several times.")
GROUP_EXPORTS = Limit("group exports", _EXPORTED, per_player=5)
PUPIL_EXPORTS = Limit("pupil exports", _EXPORTED, per_player=40)
# Each browser's share is small, so that one pupil's guessing does not shut out the class.
WRONG_LOGIN_CODES = Limit(
    "login codes", _("Too many wrong login codes have been tried."), per_player=10, per_address=300
)
