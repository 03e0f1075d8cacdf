"""Counting solutions. It does not use the ladder, so each can check the other.

A plain search settles most puzzles in a few steps, sooner than clauses could be written for them.
It learns nothing from its dead ends, though, so the few that take longer go to a SAT solver.
"""

from dataclasses import dataclass
from itertools import count

from puzzles.engine.candidates import State, layout
from puzzles.engine.clauses import solve_by_clauses
from puzzles.engine.lines import follow_lines, lines_of
from puzzles.engine.puzzle import Grid, Puzzle

DEFAULT_BUDGET = 100_000
_SEARCH_STEPS = 50  # On a sparse 9×9, this many take about as long as the SAT solver does.


@dataclass(frozen=True, slots=True)
class Count:
    """`count` is 0, 1, 2 for several, or None if the budget ran out first."""

    count: int | None
    solutions: tuple[Grid, ...]  # those found, two at most


def count_solutions(puzzle: Puzzle, budget: int = DEFAULT_BUDGET) -> Count:
    """Count up to two solutions. A step of the budget is a branch searched, or a SAT conflict."""
    found, settled = _search(puzzle, min(budget, _SEARCH_STEPS))
    if not settled and budget > _SEARCH_STEPS:
        found, settled = solve_by_clauses(puzzle, budget - _SEARCH_STEPS, found)
    return Count(len(found) if settled else None, tuple(found))


def _search(puzzle: Puzzle, steps: int) -> tuple[list[Grid], bool]:
    """Up to two solutions, and whether that settles the count."""
    shape = layout(puzzle.rules)
    lines = lines_of(shape, puzzle.clues)
    found: list[Grid] = []
    pending: list[State] = [shape.state_of(puzzle.givens)]
    for _step in range(steps):
        state = follow_lines(shape, lines, pending.pop())
        if shape.is_full(state):
            found.append(shape.grid_of(state))
        elif state:
            narrowest = next(flags for k in count(2) if (flags := shape.at_most(state, k)))
            field = shape.fields(narrowest)[0]
            bit = field + (state >> field & shape.options).bit_length() - 1
            pending += [state & ~shape.twins[bit], state & shape.after_placing[bit]]
        if not pending or len(found) == 2:
            return found, True
    return found, False
