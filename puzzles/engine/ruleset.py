"""A puzzle's rules as one value: its symbols, its houses and its kind of clue."""

from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any

from puzzles.engine.clues import CLUE_KINDS
from puzzles.engine.clues.kind import ClueKind, sights_by_clue
from puzzles.engine.geometry import Box, Geometry, Regions, geometry, neighbours
from puzzles.engine.i18n import gettext as _
from puzzles.engine.ways import Sight

SIZES = range(3, 10)
BOXES: dict[int, Box] = {6: (2, 3), 9: (3, 3)}
MOST_PARKS = 2


class InvalidPuzzleError(ValueError):
    """The values do not make a puzzle. The message names the cause."""


class Variant(StrEnum):
    """The rulesets that have a name, and so shelves and leaderboards. All others are `OTHER`."""

    SKYSCRAPERS = "skyscrapers"
    SUDOKU = "sudoku"
    PARKS = "parks"
    DIAGONAL = "diagonal"
    IRREGULAR = "irregular"
    SUM = "sum"
    MIXED = "mixed"
    OTHER = "other"

    @property
    def sizes(self) -> tuple[int, ...]:
        """Those at which it is generated and dealt."""
        return tuple(_DEALT_SIZES[self])

    def rules(self, size: int, regions: Regions | None = None) -> "Ruleset":
        """Its rules at a size. With no `regions`, an irregular grid has its rows for regions."""
        if self is Variant.SUDOKU:
            return ruleset(size, BOXES.get(size, (1, size)))
        if self is Variant.IRREGULAR:
            return ruleset(size, regions=regions or tuple(c // size for c in range(size * size)))
        return ruleset(size, **_PARTS[self])


_DEALT_SIZES = {
    Variant.SKYSCRAPERS: SIZES,
    Variant.SUDOKU: BOXES,
    Variant.PARKS: range(4, 9),
    Variant.DIAGONAL: range(4, 8),
    Variant.IRREGULAR: range(5, 8),
    Variant.SUM: range(4, 8),
    Variant.MIXED: range(4, 7),
    Variant.OTHER: (),
}
_PARTS: dict[Variant, dict[str, Any]] = {
    Variant.SKYSCRAPERS: {},
    Variant.PARKS: {"parks": 1},
    Variant.DIAGONAL: {"diagonals": True},
    Variant.SUM: {"clue": "sum"},
    Variant.MIXED: {"clue": "mixed"},
}


@dataclass(frozen=True)
class Ruleset:
    """Any of the parts may be combined, except boxes with regions. Get one from `ruleset`.

    A cell holds a *symbol*. The heights are the symbols from 1 to `tallest`, and a park is the one
    after them. So notes, grids and moves need no other form for a park.
    """

    size: int
    box: Box | None = None  # (rows, columns), in Skyscraper Sudoku
    parks: int = 0  # in each house
    diagonals: bool = False
    regions: Regions | None = None
    clue: str = "count"

    def __post_init__(self) -> None:
        check_shape(self.size, self.box)
        if self.parks not in range(MOST_PARKS + 1) or self.size - self.parks < 2:
            message = _(
                "{parks} parks in each row of a {n}×{n} are not played here. There may be up to "
                "two, and they must leave at least two heights."
            )
            raise InvalidPuzzleError(message.format(parks=self.parks, n=self.size))
        if self.clue not in CLUE_KINDS:
            message = _("Clues of the kind “{kind}” are not played here. The kinds are {kinds}.")
            raise InvalidPuzzleError(message.format(kind=self.clue, kinds=", ".join(CLUE_KINDS)))
        if self.regions is not None:
            _check_regions(self.size, self.regions, self.box)
            object.__setattr__(self, "regions", numbered_in_order(self.regions))

    @cached_property
    def tallest(self) -> int:
        return self.size - self.parks

    @cached_property
    def park(self) -> int:
        """The symbol of a park, or 0 if there are none."""
        return self.tallest + 1 if self.parks else 0

    @cached_property
    def symbols(self) -> range:
        return range(1, (self.park or self.tallest) + 1)

    def times_in_a_house(self, symbol: int) -> int:
        return self.parks if symbol == self.park else 1

    @cached_property
    def geometry(self) -> Geometry:
        return geometry(self.size, self.box, self.diagonals, self.regions)

    @property
    def clue_kind(self) -> ClueKind:
        return CLUE_KINDS[self.clue]

    @cached_property
    def sights(self) -> dict[int, frozenset[Sight]]:
        """Each number that a clue can be, in order, with what such a clue may see."""
        return sights_by_clue(self.clue_kind, self.tallest)

    @cached_property
    def reading_count(self) -> int:
        """In how many ways a clue may be read."""
        return len(self.clue_kind.readings([self.tallest]))

    @cached_property
    def counts_buildings(self) -> bool:
        return self.clue == "count"

    @cached_property
    def has_plain_lines(self) -> bool:
        """Whether each line holds the heights 1 to n, and its clues count buildings."""
        return not self.parks and self.counts_buildings

    @property
    def parts(self) -> dict[str, Any]:
        """The parts besides the size and the boxes that differ from a plain puzzle's."""
        found = ((part, getattr(self, part.name)) for part in fields(self)[2:])
        return {part.name: value for part, value in found if value != part.default}

    @cached_property
    def variant(self) -> Variant:
        if self.box:
            return Variant.OTHER if self.parts else Variant.SUDOKU
        if list(self.parts) == ["regions"]:
            return Variant.IRREGULAR
        return next((name for name, parts in _PARTS.items() if parts == self.parts), Variant.OTHER)

    @property
    def sentence(self) -> str:
        """All of the rules, for a player."""
        text = (
            _("Put 1 to {tallest} once in {houses}; {clue_rule}."),
            _("Put 1 to {tallest} and a park, which is never seen, in {houses}; {clue_rule}."),
            _("Put 1 to {tallest} and two parks, which are never seen, in {houses}; {clue_rule}."),
        )[self.parks]
        houses = (
            (_("each row and column"), _("each row, column and long diagonal")),
            (_("each row, column and box"), _("each row, column, box and long diagonal")),
            (_("each row, column and region"), _("each row, column, region and long diagonal")),
        )[1 if self.box else 2 if self.regions else 0][self.diagonals]
        return text.format(tallest=self.tallest, houses=houses, clue_rule=self.clue_kind.rule())


ruleset = lru_cache(maxsize=256)(Ruleset)
"""A `Ruleset` that is shared, so that it is checked and its tables are built only once."""


def check_shape(size: int, box: Box | None = None) -> None:
    """Raise `InvalidPuzzleError` unless we play grids of this shape."""
    if size not in SIZES:
        message = _("The size {n}×{n} is not played here: sizes run from 3×3 to 9×9.")
        raise InvalidPuzzleError(message.format(n=size))
    if box is not None and box != BOXES.get(size):
        message = _(
            "Boxes of {rows}×{columns} at {n}×{n} are not played here: Skyscraper Sudoku is 6×6 "
            "with 2×3 boxes, or 9×9 with 3×3."
        )
        raise InvalidPuzzleError(message.format(rows=box[0], columns=box[1], n=size))


def numbered_in_order(labels: Regions) -> Regions:
    """The same regions, numbered from 0 in the order in which their first cells come."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    return tuple(numbers[label] for label in labels)


def _check_regions(size: int, regions: Regions, box: Box | None) -> None:
    if box:
        raise InvalidPuzzleError(_("A puzzle cannot have both boxes and regions."))
    if len(regions) != size * size:
        message = _("The regions of a {n}×{n} puzzle must cover {wanted} cells, not {found}.")
        raise InvalidPuzzleError(message.format(n=size, wanted=size * size, found=len(regions)))
    for label in dict.fromkeys(regions):
        cells = [cell for cell, each in enumerate(regions) if each == label]
        joined = cells[:1]
        for cell in joined:
            joined += [c for c in neighbours(cell, size) if c in cells and c not in joined]
        if len(cells) != size:
            message = _("Each region needs {n} cells, but the one at {cell} has {found}.")
        elif len(joined) != size:
            message = _("The region at {cell} is not in one piece.")
        else:
            continue
        name = geometry(size).cell_name(cells[0])
        raise InvalidPuzzleError(message.format(n=size, cell=name, found=len(cells)))
