"""Solo, co-op, race, sprint, practice and teams are one game under small rule sets.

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
    team: bool = False  # players share a board, and its solve
    race: bool = False  # several boards start together, and get places
    hints: bool = False
    pause: bool = False
    sprint: bool = False  # each solve brings the next puzzle, until one deadline for them all
    practice: bool = False  # each has their own board and pace, so nobody wins or fails to finish
    classroom: bool = False  # whoever makes the room starts as a watcher, and nothing in it ranks

    @property
    def many_boards(self) -> bool:
        """Each board is hidden from those at the others, and the host starts each game."""
        return self.race or self.practice

    @property
    def teams(self) -> bool:
        """The players are split over several shared boards."""
        return self.race and self.team

    @property
    def latecomers(self) -> bool:
        """Someone who comes during a game gets to play in it."""
        return self.team or not self.race


class Mode(StrEnum):
    SOLO = "solo"
    COOP = "coop"
    RACE = "race"
    SPRINT = "sprint"
    PRACTICE = "practice"
    TEAMS = "teams"

    @property
    def rules(self) -> Rules:
        return _RULES[self]


_RULES = {
    Mode.SOLO: Rules(places=1, members=1, stored=True, private=True, hints=True, pause=True),
    Mode.COOP: Rules(places=16, members=300, stored=True, team=True, hints=True),
    Mode.RACE: Rules(places=1000, members=1500, race=True),
    Mode.SPRINT: Rules(places=1, members=1, private=True, sprint=True),
    Mode.PRACTICE: Rules(places=100, members=300, hints=True, practice=True, classroom=True),
    Mode.TEAMS: Rules(places=100, members=300, team=True, race=True, classroom=True),
}

# These are for database queries, which cannot ask for a mode's rules.
PRIVATE_MODES = [mode for mode in Mode if mode.rules.private]
STORED_MODES = [mode for mode in Mode if mode.rules.stored]
TEAM_MODES = [mode for mode in Mode if mode.rules.team]
RACE_MODES = [mode for mode in Mode if mode.rules.race]
MANY_BOARD_MODES = [mode for mode in Mode if mode.rules.many_boards]
SPRINT_MODES = [mode for mode in Mode if mode.rules.sprint]
CLASSROOM_MODES = [mode for mode in Mode if mode.rules.classroom]

# A player may choose the puzzle, or its kind, in these.
CHOOSING_MODES = [mode for mode in Mode if not mode.rules.sprint]
