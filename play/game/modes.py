"""Solo, co-op, race and sprint are one game under four small rule sets.

Other code asks what a mode's rules are. It names a mode only to make a room of that mode.
"""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    places: int  # how many may play
    members: int  # how many may be in the room, with the watchers
    stored: bool = False  # no deadline runs, so a device may store the game and play it offline
    private: bool = False  # nobody else may enter, so the host has no room to manage
    team: bool = False  # the players share one board, and one solve
    race: bool = False  # each has their own board, the host starts them, and they get places
    hints: bool = False
    pause: bool = False
    sprint: bool = False  # each solve brings the next puzzle, until one deadline for them all


class Mode(StrEnum):
    SOLO = "solo"
    COOP = "coop"
    RACE = "race"
    SPRINT = "sprint"

    @property
    def rules(self) -> Rules:
        return _RULES[self]


_RULES = {
    Mode.SOLO: Rules(places=1, members=1, stored=True, private=True, hints=True, pause=True),
    Mode.COOP: Rules(places=16, members=300, stored=True, team=True, hints=True),
    Mode.RACE: Rules(places=100, members=300, race=True),
    Mode.SPRINT: Rules(places=1, members=1, private=True, sprint=True),
}

# These are for database queries, which cannot ask for a mode's rules.
PRIVATE_MODES = [mode for mode in Mode if mode.rules.private]
STORED_MODES = [mode for mode in Mode if mode.rules.stored]
TEAM_MODES = [mode for mode in Mode if mode.rules.team]
RACE_MODES = [mode for mode in Mode if mode.rules.race]
SPRINT_MODES = [mode for mode in Mode if mode.rules.sprint]

# A player may choose the puzzle, or its kind, in these.
CHOOSING_MODES = [mode for mode in Mode if not mode.rules.sprint]
