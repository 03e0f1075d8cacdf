"""Answers: filled grids with a clue in every slot, and a search for ones whose clues say much."""

from collections.abc import Callable, Sequence
from itertools import chain
from math import inf, log
from operator import getitem
from random import Random
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.engine.candidates import Layout, layout_cache
from puzzles.engine.geometry import Cell
from puzzles.engine.lines import lines_of
from puzzles.engine.puzzle import Grid
from puzzles.engine.rules import readings
from puzzles.engine.squares import neighbour_at, random_neighbour
from puzzles.engine.techniques.argument import ClueSet
from puzzles.engine.thinning import Solver

_SHARE_CHANGING_A_READING = 0.5


class Walk(NamedTuple):
    moves: int
    tolerated_log_orders: float  # how readily it tries an answer whose clues allow more orders
    tolerated_candidates: float = 0.1  # a cell: how readily it keeps an answer that leaves more
    run_up: int = 0  # how many of the first moves are judged by the count of orders alone
    is_aimed: bool = False  # whether each move changes a cell that the solver left blank


class Answer(NamedTuple):
    layout: Layout
    square: Grid
    ways_of_reading: tuple[int, ...]  # by slot: which of its line's readings is the clue

    @classmethod
    def read_at_random(cls, layout: Layout, square: Grid, rng: Random) -> "Answer":
        count, slots = layout.rules.reading_count, 4 * layout.size
        ways = rng.choices(range(count), k=slots) if count > 1 else [0] * slots
        return cls(layout, square, tuple(ways))

    @property
    def clues(self) -> list[int]:
        layout, square, ways = self
        n = layout.size
        columns = [_read_from_both_ends(layout, square[at::n]) for at in range(n)]
        rows = [_read_from_both_ends(layout, square[at : at + n]) for at in range(0, n * n, n)]
        by_slot = chain(*zip(*columns, strict=True), *zip(*rows, strict=True))
        return list(map(getitem, by_slot, ways))

    def neighbour(self, rng: Random) -> "Answer":
        """The same but for a few cells, or for the reading of one clue."""
        layout, square, ways = self
        count = layout.rules.reading_count
        if count == 1 or rng.random() >= _SHARE_CHANGING_A_READING:
            return Answer(layout, random_neighbour(layout, square, rng), ways)
        slot = rng.randrange(len(ways))
        other = (ways[slot] + rng.randrange(1, count)) % count
        return Answer(layout, square, (*ways[:slot], other, *ways[slot + 1 :]))

    def changed_at(self, cell: Cell, rng: Random) -> "Answer":
        layout, square, ways = self
        return Answer(layout, neighbour_at(layout, square, cell, rng), ways)


@layout_cache(1 << 10)
def _read_from_both_ends(layout: Layout, line: Grid) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Cached, since a small change to a square leaves most of its lines as they were."""
    return readings(layout.rules, line), readings(layout.rules, line[::-1])


def answer_needing_few_givens(
    answer: Answer,
    solver: Solver,
    printed_clues: Callable[[Answer], Sequence[int]],
    walk: Walk,
    rng: Random,
    budget: Budget,
) -> Answer:
    """Walk towards an answer that the solver finishes from its clues alone, and return the closest.

    Past 6×6 hardly any random square is one. So the walk makes one small change after another,
    and mostly keeps those that leave the solver fewer candidates, as in simulated annealing. A
    change must first pass a far cheaper test, on how many orders of its lines the clues allow.
    """
    layout, best, cells = answer.layout, answer, len(answer.square)
    log_orders = left = fewest = inf
    blanks: Sequence[Cell] = range(cells)
    for move in range(walk.moves):
        budget.spend()
        if walk.is_aimed:
            moved = answer.changed_at(rng.choice(blanks), rng)
        else:
            moved = answer.neighbour(rng)
        clues = printed_clues(moved)
        new_log_orders = sum(log(line.table.total) for line in lines_of(layout, clues))
        if new_log_orders > log_orders + walk.tolerated_log_orders * rng.expovariate(1):
            continue
        if move < walk.run_up:
            answer, log_orders = moved, new_log_orders
            continue
        clue_set = ClueSet(layout, clues, layout.state_of(moved.square))
        if layout.is_full(state := solver.deduce_all(clue_set, layout.start)):
            return moved
        new_left = (state & layout.cell_fields & layout.body).bit_count()
        if new_left <= left + walk.tolerated_candidates * cells * rng.expovariate(1):
            answer, log_orders, left = moved, new_log_orders, new_left
            blanks = [cell for cell in range(cells) if layout.is_open(state, cell)]
            if left < fewest:
                best, fewest = answer, left
    return best
