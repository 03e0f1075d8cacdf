"""Counting what a clue can see, in one line taken by itself.

The line is a tuple with each cell's candidates, nearest the clue first, and bit h - 1 for height h.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal

from puzzles.engine.candidates import bits

Cells = tuple[int, ...]

Split = tuple[Literal["cell", "height"], int]
"""A way to divide into cases: by the heights of the cell at a depth, or the places of a height."""

MOST_CASES = 3


def placed(cells: Cells, depth: int, height: int) -> Cells:
    return (*cells[:depth], 1 << height - 1, *cells[depth + 1 :])


def follow_singles(cells: Cells) -> Cells | None:
    """Follow naked and hidden singles inside the line. None if a cell or height has no room."""
    every_height = (1 << len(cells)) - 1
    while True:
        once = twice = taken = 0
        for heights in cells:
            twice |= once & heights
            once |= heights
            if not heights & heights - 1:
                if not heights or taken & heights:
                    return None
                taken |= heights
        if once != every_height:
            return None
        hidden = once & ~twice & ~taken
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
def count_range(cells: Cells) -> range:
    """From the fewest to the most buildings that the clue could see. Empty if nothing fits.

    This reads the line as a person does, cell by cell, remembering only the tallest building so
    far and how many have been seen. A cell is either taller, and seen, or shorter, and hidden. It
    may repeat a shorter height, since those are forgotten, so the range can be too wide but never
    too narrow. Two facts keep it close: the tallest of d cells is at least d, and the tallest of
    them all is n.

    All readings advance together in one integer. It has a block of 16 bits for each height that
    may be the tallest so far, and in that block a bit for each number seen.
    """
    n = len(cells)
    seen_at, hidden_by = _blocks(n)
    readings = 1
    for depth, heights in enumerate(cells):
        lower = readings << 16  # spreads each reading to the block of every taller height
        lower |= lower << 16
        lower |= lower << 32
        lower |= lower << 64
        lower |= lower << 128
        readings = lower << 1 & seen_at[heights] | readings & hidden_by[heights]
        readings &= -1 << 16 * (depth + 1)
    counts = readings >> 16 * n
    return range((counts & -counts).bit_length() - 1, counts.bit_length()) if counts else range(0)


@cache
def _blocks(size: int) -> tuple[list[int], list[int]]:
    """By a cell's candidates: the blocks of those heights, and of the heights that can hide one."""
    seen_at = [
        sum(0xFFFF << 16 * (bit + 1) for bit in range(size) if heights >> bit & 1)
        for heights in range(1 << size)
    ]
    hidden_by = [seen_at[-2 * (heights & -heights) % (1 << size)] for heights in range(1 << size)]
    return seen_at, hidden_by


@lru_cache(maxsize=1 << 14)
def fails(cells: Cells, clues: tuple[int, ...]) -> bool:
    """Whether singles break the line, or a count fails. A second clue is at the far end."""
    if (settled := follow_singles(cells)) is None or clues[0] not in count_range(settled):
        return True
    return len(clues) == 2 and clues[1] not in count_range(settled[::-1])


def cases_of(cells: Cells, split: Split) -> list[tuple[int, int]]:
    """The depth and height that each case supposes. One of them must be true."""
    kind, which = split
    if kind == "cell":
        return [(which, bit + 1) for bit in bits(cells[which])]
    return [(depth, which) for depth, heights in enumerate(cells) if heights >> which - 1 & 1]


def split_fails(cells: Cells, clues: tuple[int, ...], split: Split) -> bool:
    """Whether the split has few enough cases, and each of them fails by counting."""
    cases = cases_of(cells, split)
    return len(cases) <= MOST_CASES and all(fails(placed(cells, *case), clues) for case in cases)


def failing_splits(cells: Cells, clues: tuple[int, ...], fewest: int = 2) -> Iterator[Split]:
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
            if size == wanted and split_fails(cells, clues, split):
                yield split
