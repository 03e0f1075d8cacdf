"""Cutting a grid into irregular regions at random."""

from collections.abc import Iterator
from random import Random

from puzzles.engine.bitsets import bits, union
from puzzles.engine.geometry import Regions, geometry

_FIRST_TRADES_PER_CELL = 4
_FURTHER_TRADES_PER_CELL = 1


def random_regions(size: int, rng: Random) -> Iterator[Regions]:
    """Ways to cut the grid, without end. No region is a rectangle. Many ways have no solution.

    The regions start as the rows or the columns, and neighbours trade cells until that no longer
    shows. Here a region is an integer with a bit for each cell, and a spare bit after each row.
    """
    width, houses = size + 1, geometry(size).houses
    bit_of = [cell + cell // size for cell in range(size * size)]
    lines = rng.choice((houses[:size], houses[size:]))
    regions = [union(1 << bit_of[cell] for cell in line.cells) for line in lines]
    trades = _FIRST_TRADES_PER_CELL * size * size
    while True:
        while trades > 0 or any(_is_rectangle(region, width) for region in regions):
            trades -= _trade(regions, width, rng)
        labels = {bit: label for label, region in enumerate(regions) for bit in bits(region)}
        yield tuple(labels[bit] for bit in bit_of)
        trades = _FURTHER_TRADES_PER_CELL * size * size


def _trade(regions: list[int], width: int, rng: Random) -> bool:
    """Have two regions exchange a cell, if they touch and both then stay in one piece."""
    a, b = rng.sample(range(len(regions)), 2)
    if not (offered := regions[a] & _grown(regions[b], width)):
        return False
    given = 1 << rng.choice(list(bits(offered)))
    if not (offered := regions[b] & _grown(regions[a] ^ given, width)):
        return False
    both = given | 1 << rng.choice(list(bits(offered)))
    if not (_is_one_piece(regions[a] ^ both, width) and _is_one_piece(regions[b] ^ both, width)):
        return False
    regions[a] ^= both
    regions[b] ^= both
    return True


def _grown(cells: int, width: int) -> int:
    return cells | cells << 1 | cells >> 1 | cells << width | cells >> width


def _is_one_piece(region: int, width: int) -> bool:
    reached = region & -region
    while (further := region & _grown(reached, width)) != reached:
        reached = further
    return reached == region


def _is_rectangle(region: int, width: int) -> bool:
    rows, columns = {bit // width for bit in bits(region)}, {bit % width for bit in bits(region)}
    return len(rows) * len(columns) == region.bit_count()
