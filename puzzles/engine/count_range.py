"""How many buildings a clue could see, going by the candidates of its line."""

from functools import cache, lru_cache

from puzzles.engine.reasons import Cells


@lru_cache(maxsize=1 << 14)
def count_range(cells: Cells, parks: int) -> range:
    """From the fewest to the most buildings that the clue could see. Empty if nothing fits.

    This reads the line as a person does, cell by cell, remembering only the tallest building so
    far and how many have been seen. A cell is either taller, and seen, or shorter, and hidden. It
    may repeat a shorter height, since those are forgotten, so the range can be too wide but never
    too narrow. Two facts keep it close: the tallest of d cells is at least d, and the tallest of
    them all is n. A park leaves a reading as it was, and lowers both those figures by one.

    All readings advance together in one integer. It has a block of 16 bits for each height that
    may be the tallest so far, and in that block a bit for each number seen.
    """
    tallest = len(cells) - parks
    seen_at, hidden_by = _blocks(tallest)
    readings = 1
    for least, heights in enumerate(cells, 1 - parks):
        lower = readings << 16  # spreads each reading to the block of every taller height
        lower |= lower << 16
        lower |= lower << 32
        lower |= lower << 64
        lower |= lower << 128
        readings = lower << 1 & seen_at[heights] | readings & hidden_by[heights]
        if least > 0:
            readings &= -1 << 16 * least
    counts = readings >> 16 * tallest
    return range((counts & -counts).bit_length() - 1, counts.bit_length()) if counts else range(0)


@cache
def _blocks(size: int) -> tuple[list[int], list[int]]:
    """By a cell's candidates: the blocks of those heights, and of the heights that can hide one."""
    seen_at = [
        sum(0xFFFF << 16 * (bit + 1) for bit in range(size) if heights >> bit & 1)
        for heights in range(1 << size)
    ]
    hidden_by = [seen_at[-2 * (heights & -heights) % (1 << size)] for heights in range(1 << size)]
    return seen_at * 2, hidden_by + [-1] * len(hidden_by)  # the second halves are with a park
