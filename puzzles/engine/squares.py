"""Filled grids: random ones, and ones that need few givens because their clues say much."""

from collections.abc import Callable, Sequence
from math import inf, log
from random import Random

from puzzles.engine.bitsets import bits
from puzzles.engine.budget import Budget
from puzzles.engine.candidates import Layout
from puzzles.engine.geometry import Cell
from puzzles.engine.lines import lines_of
from puzzles.engine.puzzle import Grid
from puzzles.engine.techniques.argument import ClueSet
from puzzles.engine.thinning import Solver

# How readily the walk accepts a square that is worse, by each of its two measures.
_TOLERATED_CANDIDATES_PER_CELL = 0.1
_TOLERATED_LOG_ORDERS = 1.0


def random_square(layout: Layout, rng: Random, budget: Budget) -> Grid:
    """Fill the cells at random, following singles, and start again on the rare dead end."""
    while True:
        budget.spend()
        state = layout.start
        for cell in range(layout.size**2):
            if layout.is_open(state, cell):
                height = rng.choice(list(bits(layout.heights(state, cell)))) + 1
                state = layout.follow_singles(layout.place(state, cell, height))
        if state:
            return layout.grid_of(state)


def square_needing_few_givens(
    layout: Layout,
    solver: Solver,
    printed_clues: Callable[[Grid], Sequence[int]],
    moves: int,
    rng: Random,
    budget: Budget,
) -> Grid:
    """Walk towards a square that the solver finishes from its clues alone, and return the closest.

    Past 6×6 hardly any random square is one. So the walk makes one small change after another,
    and mostly keeps those that leave the solver fewer candidates, as in simulated annealing. A
    change must first pass a far cheaper test, on how many orders of its lines the clues allow.
    """
    n = layout.size
    square = best = random_square(layout, rng, budget)
    log_orders = left = fewest = inf
    for _ in range(moves):
        budget.spend()
        moved = _random_neighbour(layout, square, rng)
        clues = printed_clues(moved)
        lines = lines_of(layout, clues)
        new_log_orders = sum(log(line.table.total) for line in lines)
        if new_log_orders > log_orders + _TOLERATED_LOG_ORDERS * rng.expovariate(1):
            continue
        state = solver.deduce_all(ClueSet(layout, clues, layout.state_of(moved)), layout.start)
        if layout.is_full(state):
            return moved
        new_left = (state & layout.cell_fields & layout.body).bit_count()
        if new_left <= left + _TOLERATED_CANDIDATES_PER_CELL * n * n * rng.expovariate(1):
            square, log_orders, left = moved, new_log_orders, new_left
            if left < fewest:
                best, fewest = square, left
    return best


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


def _random_neighbour(layout: Layout, square: Grid, rng: Random) -> Grid:
    n, houses = layout.size, layout.geometry.houses
    first, second = rng.sample(rng.choice((houses[:n], houses[n : 2 * n])), 2)
    return swap_between_lines(square, first.cells, second.cells, rng.choice(first.cells))
