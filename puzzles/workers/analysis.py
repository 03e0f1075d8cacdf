"""All that is worked out about a puzzle before it is stored. No Django: it runs in a worker."""

from dataclasses import dataclass

from puzzles.engine.ladder import Rating, grade
from puzzles.engine.puzzle import Grid, Puzzle
from puzzles.engine.search import count_solutions


@dataclass(frozen=True, slots=True)
class Analysis:
    count: int | None  # 0, 1, 2 for several, or None when the budget ran out
    solutions: tuple[Grid, ...]
    rating: Rating | None  # only with exactly one solution


def analyse(puzzle: Puzzle) -> Analysis:
    found = count_solutions(puzzle)
    return Analysis(found.count, found.solutions, grade(puzzle) if found.count == 1 else None)
