"""What a player is told of a set's puzzles. Nothing here holds a clue or a height."""

from dataclasses import dataclass

from play import attempts
from play.models import Game, PuzzleSet, SetPuzzle
from play.models.groups import Viewer
from play.models.sets import Stage
from play.models.users import User
from play.sets import scoring
from play.sets.context import SetContext, why_set_closed
from puzzles.library import access


@dataclass(slots=True)
class Card:
    place: SetPuzzle
    result: scoring.Result | None = None
    running: Game | None = None
    barriers: access.Barriers | None = None
    why_closed: str = ""
    why_practice: str = ""

    @property
    def can_start(self) -> bool:
        return bool(self.place.puzzle) and not (self.running or self.barriers or self.why_closed)


def of_set(of: PuzzleSet, viewer: Viewer) -> list[Card]:
    places = list(of.puzzles.select_related("puzzle"))
    results = scoring.results_of(of, places, [viewer.pk]) if viewer.pk else {}
    cards = [Card(place, results.get((viewer.pk or 0, place.key))) for place in places]
    why_none = why_set_closed(of, viewer)
    for card in cards:
        if card.place.puzzle is None:
            continue
        context = SetContext(card.place)
        card.barriers = access.barriers_to_puzzle(viewer, card.place.puzzle)
        card.why_closed = why_none or context.why_puzzle_closed(viewer)
        if isinstance(viewer, User) and of.has_opened:
            card.running = attempts.unfinished(viewer, context)
            if of.stage is Stage.OPEN and not card.result:
                card.why_practice = context.why_practice(viewer)
    return cards
