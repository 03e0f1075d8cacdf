"""Filled grids: random ones, and the small changes that turn one into another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from puzzles.engine.bitsets import bits
from puzzles.engine.budget import Budget
from puzzles.engine.candidates import Layout, layout
from puzzles.engine.geometry import Cell
from puzzles.engine.puzzle import Grid
from puzzles.engine.regions import random_regions
from puzzles.engine.ruleset import Ruleset

_FILLS_TO_TEST_REGIONS = 30
_STEPS_WITH_THE_SAME_REGIONS = 600  # New regions need new tables, which are slow to build.
_SHARE_SWAPPING_HEIGHTS = 0.5
_CLOSE = 2  # the most by which two such heights differ


def random_squares(rules: Ruleset, rng: Random, budget: Budget) -> Iterator[tuple[Layout, Grid]]:
    """Squares without end, each with its layout. Rules with regions get new ones now and then."""
    while not rules.regions:
        shape = layout(rules)
        yield shape, random_square(shape, rng, budget)
    for regions in random_regions(rules.size, rng):
        shape = layout(replace(rules, regions=regions))
        if any(_random_fill(shape, rng, budget) for _ in range(_FILLS_TO_TEST_REGIONS)):
            until = budget.used + _STEPS_WITH_THE_SAME_REGIONS
            while budget.used < until:
                yield shape, random_square(shape, rng, budget)


def random_square(layout: Layout, rng: Random, budget: Budget) -> Grid:
    while not (square := _random_fill(layout, rng, budget)):
        pass
    return square


def _random_fill(layout: Layout, rng: Random, budget: Budget) -> Grid | None:
    """Fill the cells at random, following singles. None if that meets a dead end."""
    budget.spend()
    state = layout.start
    for cell in range(layout.size**2):
        if layout.is_open(state, cell):
            height = rng.choice(list(bits(layout.heights(state, cell)))) + 1
            state = layout.follow_singles(layout.place(state, cell, height))
    return layout.grid_of(state) if state else None


def random_neighbour(layout: Layout, square: Grid, rng: Random) -> Grid:
    """A swap between two lines, or a swap of two heights if that would break another house."""
    n, houses = layout.size, layout.geometry.houses
    first, second = rng.sample(rng.choice((houses[:n], houses[n : 2 * n])), 2)
    at = rng.randrange(n)
    start, other = first.cells[at], second.cells[at]
    swapped = swap_between_lines(square, first.cells, second.cells, start)
    if fits_other_houses(layout, swapped):
        return swapped
    return swap_heights(layout, square, start, (square[start], square[other]))


def neighbour_at(layout: Layout, square: Grid, cell: Cell, rng: Random) -> Grid:
    """A change to this cell, in a grid whose only houses are lines.

    It is a swap with a parallel line, or a swap of two close heights, which alters few clues.
    """
    n, houses, height = layout.size, layout.geometry.houses, square[cell]
    if rng.random() < _SHARE_SWAPPING_HEIGHTS:
        close = [other for other in layout.rules.symbols if 0 < abs(other - height) <= _CLOSE]
        return swap_heights(layout, square, cell, (height, rng.choice(close)))
    lines, own = rng.choice(((houses[:n], cell // n), (houses[n : 2 * n], cell % n)))
    return swap_between_lines(
        square, lines[own].cells, lines[own - rng.randrange(1, n)].cells, cell
    )


def fits_other_houses(layout: Layout, square: Grid) -> bool:
    """Whether no box, region or diagonal repeats a symbol."""
    n, houses = layout.size, layout.geometry.houses
    return all(len({square[cell] for cell in house.cells}) == n for house in houses[2 * n :])


def swap_between_lines(
    square: Grid, first: Sequence[Cell], second: Sequence[Cell], start: Cell
) -> Grid:
    """Swap heights between two parallel lines, from `start`, until neither line repeats one."""
    position_of = {square[cell]: position for position, cell in enumerate(first)}
    swapped = list(square)
    position = position_of[square[start]]
    while swapped[a := first[position]] == square[a]:
        b = second[position]
        swapped[a], swapped[b] = square[b], square[a]
        position = position_of[square[b]]
    return tuple(swapped)


def swap_heights(layout: Layout, square: Grid, start: Cell, heights: tuple[int, int]) -> Grid:
    """Swap two heights for each other, spreading from `start` until no house repeats one."""
    swapped, pending = list(square), [start]
    while pending:
        cell = pending.pop()
        if swapped[cell] == square[cell]:
            swapped[cell] = other = sum(heights) - square[cell]
            pending += [peer for peer in layout.geometry.peers[cell] if swapped[peer] == other]
    return tuple(swapped)
