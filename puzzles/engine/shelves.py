"""Which shelves exist, and which have givens. Only these are generated, and offered to players."""

from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant

_HARDEST = {(Variant.SKYSCRAPERS, 3): Level.EASY, (Variant.SUM, 4): Level.HARD}
"""The grids that are too small to need the techniques of every level."""


def levels_of(variant: Variant, size: int) -> tuple[Level, ...]:
    """Empty if the variant is not dealt at this size."""
    hardest = _HARDEST.get((variant, size), Level.EXPERT)
    return tuple(Level)[: hardest.rank + 1] if size in variant.sizes else ()


def can_be_symmetric(variant: Variant, size: int, level: Level) -> bool:
    """A 4×4 with diagonals has six answers, and no symmetric choice of their clues is expert."""
    return (variant, size, level) != (Variant.DIAGONAL, 4, Level.EXPERT)


def needs_givens(variant: Variant, size: int, level: Level) -> bool:
    """Whether a puzzle with no givens is beyond the generator's reach."""
    below_hard = level.rank < Level.HARD.rank
    if variant is Variant.SUDOKU:
        return size > 6 or below_hard
    return variant is Variant.SKYSCRAPERS and size > 6 and below_hard


def is_dealt_with_givens(variant: Variant, size: int, level: Level) -> bool:
    """Whether a puzzle may have givens by default: it needs them, or is slow to find without."""
    if variant is Variant.SUDOKU or needs_givens(variant, size, level):
        return True
    return variant is Variant.SKYSCRAPERS and size > 7
