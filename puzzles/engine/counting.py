"""Counting what a clue can see, in one line taken by itself.

The line is a tuple with each cell's candidates, nearest the clue first, and bit h - 1 for height h.
"""

from functools import cache, lru_cache

Cells = tuple[int, ...]


def suppose(cells: Cells, depth: int, height: int) -> Cells | None:
    """The line with this height in place and its singles followed, or None if that breaks it."""
    return follow_singles((*cells[:depth], 1 << height - 1, *cells[depth + 1 :]))


def follow_singles(cells: Cells) -> Cells | None:
    """Follow naked and hidden singles inside the line. None if a cell or height has no room."""
    every_height = (1 << len(cells)) - 1
    while True:
        once = twice = placed = 0
        for heights in cells:
            twice |= once & heights
            once |= heights
            if not heights & heights - 1:
                if not heights or placed & heights:
                    return None
                placed |= heights
        if once != every_height:
            return None
        hidden = once & ~twice & ~placed
        if not hidden and not placed & twice:
            return cells
        narrowed = []
        for heights in cells:
            if heights & heights - 1:
                only_here = heights & hidden
                if only_here & only_here - 1:
                    return None
                narrowed.append(only_here or heights & ~placed)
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


def miscounts(cells: Cells, clue: int, depth: int, height: int) -> bool:
    """Whether the clue must see too many or too few buildings with this height in place."""
    supposed = suppose(cells, depth, height)
    return supposed is None or clue not in count_range(supposed)
