"""Sets of small numbers, kept as the bits of an integer."""

from collections.abc import Iterable, Iterator
from functools import cache


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@cache
def set_bits(size: int) -> list[tuple[int, ...]]:
    """What `bits` gives for each mask of this many bits, as a table."""
    return [tuple(bits(mask)) for mask in range(1 << size)]


def union(masks: Iterable[int]) -> int:
    total = 0
    for mask in masks:
        total |= mask
    return total
