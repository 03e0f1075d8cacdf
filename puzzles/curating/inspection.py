"""What the editor shows as a curator types. No Django: it runs in a worker process."""

import time
from dataclasses import dataclass, replace

from puzzles import workers
from puzzles.analysis import Analysis, analyse
from puzzles.engine.ladder import solving_path
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.search import count_solutions
from puzzles.engine.steps import Step

# Curators have a pool of their own, so that no player waits for their work.
pool = workers.Pool(processes=2, queue=8)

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


def _without(numbers: tuple[int, ...], index: int) -> tuple[int, ...]:
    return (*numbers[:index], 0, *numbers[index + 1 :])
