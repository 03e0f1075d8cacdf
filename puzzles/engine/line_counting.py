"""Whether one line, taken by itself, fails: by singles, by a count at a clue, or by cases."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from puzzles.engine.bitsets import bits
from puzzles.engine.clues.kind import ClueKind
from puzzles.engine.reasons import Cells

Split = tuple[Literal["cell", "height"], int]
"""A way to divide into cases: by the heights of the cell at a depth, or the places of a height."""

MOST_CASES = 3


@dataclass(frozen=True, slots=True, eq=False)
class LineRules:
    """All that matters about a line besides its candidates. Get one from `line_rules`."""

    kind: ClueKind
    parks: int
    clues: tuple[int, ...]  # a second clue is at the far end


line_rules = cache(LineRules)


def held_once(size: int, parks: int) -> int:
    """The symbols that a line holds exactly once, which is all that singles can work with."""
    return (1 << size - (parks if parks > 1 else 0)) - 1


def placed(cells: Cells, depth: int, height: int) -> Cells:
    return (*cells[:depth], 1 << height - 1, *cells[depth + 1 :])


def follow_singles(cells: Cells, parks: int) -> Cells | None:
    """Follow naked and hidden singles inside the line. None if a cell or height has no room."""
    every_height = held_once(len(cells), parks)
    while True:
        once = twice = taken = 0
        for heights in cells:
            twice |= once & heights
            once |= heights
            if not heights & heights - 1:
                if not heights or taken & heights:
                    return None
                taken |= heights & every_height
        if every_height & ~once:
            return None
        hidden = every_height & ~twice & ~taken
        if not hidden and not taken & twice:
            return cells
        narrowed = []
        for heights in cells:
            if heights & heights - 1:
                only_here = heights & hidden
                if only_here & only_here - 1:
                    return None
                narrowed.append(only_here or heights & ~taken)
            else:
                narrowed.append(heights)
        cells = tuple(narrowed)


@lru_cache(maxsize=1 << 14)
def fails(cells: Cells, rules: LineRules) -> bool:
    """Whether singles break the line, or a count fails."""
    kind, parks, clues = rules.kind, rules.parks, rules.clues
    settled = follow_singles(cells, parks)
    if settled is None or kind.cannot_be_met(clues[0], settled, parks):
        return True
    return len(clues) == 2 and kind.cannot_be_met(clues[1], settled[::-1], parks)


def cases_of(cells: Cells, split: Split) -> list[tuple[int, int]]:
    """The depth and height that each case supposes. One of them must be true."""
    kind, which = split
    if kind == "cell":
        return [(which, bit + 1) for bit in bits(cells[which])]
    return [(depth, which) for depth, heights in enumerate(cells) if heights >> which - 1 & 1]


def split_fails(cells: Cells, rules: LineRules, split: Split) -> bool:
    """Whether the split has few enough cases, and each of them fails by counting."""
    cases = cases_of(cells, split)
    return len(cases) <= MOST_CASES and all(fails(placed(cells, *case), rules) for case in cases)


def failing_splits(cells: Cells, rules: LineRules, fewest: int = 2) -> Iterator[Split]:
    """The splits that show a line to have no order, those with fewest cases first.

    Tall heights and cells beside a clue decide most counts, so those come first among equals.
    """
    n = len(cells)
    splits: list[Split] = [("height", height) for height in range(n, 0, -1)]
    splits += [("cell", depth) for depth in range(n)]
    sizes = [sum(heights >> bit & 1 for heights in cells) for bit in reversed(range(n))]
    sizes += [heights.bit_count() for heights in cells]
    for wanted in range(fewest, MOST_CASES + 1):
        for split, size in zip(splits, sizes, strict=True):
            if size == wanted and split_fails(cells, rules, split):
                yield split
