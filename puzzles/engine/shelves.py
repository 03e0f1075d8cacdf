"""Which levels exist at each variant and size. Only these are generated, and offered to players."""

from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant

_HARDEST = {(Variant.SKYSCRAPERS, 3): Level.EASY}
"""The grids that are too small to need the techniques of every level."""


def levels_of(variant: Variant, size: int) -> tuple[Level, ...]:
    """Empty if the variant is not dealt at this size."""
    hardest = _HARDEST.get((variant, size), Level.EXPERT)
    return tuple(Level)[: hardest.rank + 1] if size in variant.sizes else ()
