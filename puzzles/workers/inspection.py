"""What the editor shows as its user types. No Django: it runs in a worker process."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from puzzles.engine.ladder import solving_path
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.search import count_solutions
from puzzles.engine.steps import Step
from puzzles.workers.analysis import Analysis, analyse

T = TypeVar("T")

_STEPS_FOR_EACH = 5000  # search steps for each clue or given
_SECONDS_FOR_ALL = 5


@dataclass(frozen=True, slots=True)
class RedundantNumbers:
    """The clues and givens that could each go, one at a time, leaving one solution."""

    slots: list[int]
    cells: list[int]
    undecided: int


def inspect(puzzle: Puzzle) -> tuple[Analysis, list[Step]]:
    """With several solutions, the steps show how far logic gets."""
    found = analyse(puzzle)
    return found, [] if found.count == 0 else solving_path(puzzle)


def find_redundant(puzzle: Puzzle) -> RedundantNumbers:
    """The puzzle must have exactly one solution."""
    deadline = time.monotonic() + _SECONDS_FOR_ALL

    def count(thinner: Puzzle) -> int | None:
        return (
            count_solutions(thinner, _STEPS_FOR_EACH).count if time.monotonic() < deadline else None
        )

    slots = {
        slot: count(replace(puzzle, clues=_without(puzzle.clues, slot)))
        for slot, clue in enumerate(puzzle.clues)
        if clue
    }
    cells = {
        cell: count(replace(puzzle, givens=_without(puzzle.givens, cell)))
        for cell, height in enumerate(puzzle.givens)
        if height
    }
    return RedundantNumbers(
        [slot for slot, found in slots.items() if found == 1],
        [cell for cell, found in cells.items() if found == 1],
        [*slots.values(), *cells.values()].count(None),
    )


def timed(work: Callable[[Puzzle], T], puzzle: Puzzle) -> tuple[T, float]:
    """The result, and the seconds of CPU that it took, which no wait in a queue lengthens."""
    began = time.process_time()
    return work(puzzle), time.process_time() - began


def _without(numbers: tuple[int, ...], index: int) -> tuple[int, ...]:
    return (*numbers[:index], 0, *numbers[index + 1 :])
