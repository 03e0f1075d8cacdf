"""All that this app needs to know from the one in which puzzles are played.

That app installs the answers at start-up. Nothing here names its models or its routes.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, Protocol

from django.db.models import QuerySet

if TYPE_CHECKING:
    from puzzles.models import Puzzle


class Usage(Protocol):
    def puzzle_path(self, puzzle_id: int, key: str = "") -> str: ...

    def collection_path(self, collection_id: int) -> str: ...

    def has_games(self, puzzle_id: int) -> bool: ...

    def has_attempts(self, daily_id: int) -> bool: ...

    def was_in_a_shared_room(self, fingerprint: str) -> bool: ...

    def set_by(self, user_id: int) -> QuerySet["Puzzle"]:
        """The puzzles that this user saved in the editor."""

    def being_timed_for(self, user_id: int) -> QuerySet["Puzzle"]:
        """The puzzles of this user's unfinished games whose times will count."""

    def with_plays(self, puzzles: QuerySet["Puzzle"]) -> QuerySet["Puzzle"]:
        """Annotate each with the counts `plays` and `finishes`."""

    def median_times(self, puzzle_ids: Collection[int]) -> dict[int, float]: ...


usage: Usage


def install(answers: Usage) -> None:
    global usage
    usage = answers
