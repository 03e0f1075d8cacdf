"""The limits that docs/sets.md states."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from play import limits

MAX_PUZZLES = 20
MAX_UNCLOSED = 20  # sets of one group, drafts included
LONGEST_WINDOW = timedelta(days=31)
FURTHEST_AHEAD = timedelta(days=90)
MAX_MINUTES = 240
MAX_POINTS = 1000
MAX_BONUS = 100
MAX_DROPPED = 20
MAX_SEASONS = 1000
SMALLEST_GENERATED = 4  # there are so few 3×3 puzzles that sets could hide them all
IDLE_WEEKS = 12  # a weekly set stops after this many in which nobody started

# Each of these may cost the generator seconds, which it would otherwise spend on the shelves.
GENERATED = limits.Limit(
    "set puzzles",
    _("You have asked for a great many new puzzles in a short time."),
    per_player=100,
    per_address=1000,
)


class SetError(ValueError):
    """The message tells the owner why."""
