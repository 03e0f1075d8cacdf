"""The kinds of clue. A further kind is one module here, and its line in `CLUE_KINDS`."""

from puzzles.engine.clues.count import CountClue
from puzzles.engine.clues.kind import ClueKind
from puzzles.engine.clues.mixed import MixedClue
from puzzles.engine.clues.sum import SumClue

CLUE_KINDS: dict[str, ClueKind] = {
    kind.name: kind for kind in (CountClue(), SumClue(), MixedClue())
}
