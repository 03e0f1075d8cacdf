"""The puzzle value, and the names of its levels."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from puzzles.engine.geometry import SIDES, Box, Geometry, Regions, Side
from puzzles.engine.i18n import gettext as _
from puzzles.engine.ruleset import InvalidPuzzleError, Ruleset, Variant, ruleset

Grid = tuple[int, ...]
"""A symbol for each cell, row by row, with 0 for a blank."""


class Level(StrEnum):
    """Listed from easiest to hardest. Compare with `rank`: `<` would compare the names."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def rank(self) -> int:
        return list(Level).index(self)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A well-formed puzzle. It may still have no solution, or several.

    The fields from `box` on are the parts of its `rules`.
    """

    size: int
    clues: tuple[int, ...]  # by slot, with 0 for no clue
    givens: Grid
    box: Box | None = None
    parks: int = 0
    diagonals: bool = False
    regions: Regions | None = None
    clue: str = "count"

    @classmethod
    def of(cls, rules: Ruleset, clues: Sequence[int], givens: Sequence[int]) -> "Puzzle":
        return cls(rules.size, tuple(clues), tuple(givens), rules.box, **rules.parts)

    def __post_init__(self) -> None:
        rules, n = self.rules, self.size
        object.__setattr__(self, "regions", rules.regions)
        if len(self.clues) != 4 * n:
            message = _("A {n}×{n} puzzle has {wanted} clue slots, not {found}.")
            raise InvalidPuzzleError(message.format(n=n, wanted=4 * n, found=len(self.clues)))
        if len(self.givens) != n * n:
            message = _("A {n}×{n} puzzle has {wanted} cells, not {found}.")
            raise InvalidPuzzleError(message.format(n=n, wanted=n * n, found=len(self.givens)))
        least, most = min(rules.sights), max(rules.sights)
        for slot, clue in enumerate(self.clues):
            if clue and not least <= clue <= most:
                message = _("Clues run from {least} to {most}, but {clue} is {value}.")
                name = self.geometry.clue_name(slot)
                raise InvalidPuzzleError(
                    message.format(least=least, most=most, clue=name, value=clue)
                )
        for cell, height in enumerate(self.givens):
            if height and height not in rules.symbols:
                message = _("Heights run from 1 to {n}, but {cell} holds {value}.")
                name = self.geometry.cell_name(cell)
                raise InvalidPuzzleError(message.format(n=rules.tallest, cell=name, value=height))

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.size, self.box, self.parks, self.diagonals, self.regions, self.clue)

    @property
    def geometry(self) -> Geometry:
        return self.rules.geometry

    @property
    def variant(self) -> Variant:
        return self.rules.variant

    def side(self, side: Side) -> tuple[int, ...]:
        start = SIDES.index(side) * self.size
        return self.clues[start : start + self.size]


def rows_of(grid: Sequence[int], size: int) -> list[list[int]]:
    return [list(grid[start : start + size]) for start in range(0, size * size, size)]
