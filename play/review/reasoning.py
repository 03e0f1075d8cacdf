"""The questions that a review asks of the engine."""

from collections.abc import Iterator, Sequence

from play.game.ways import is_noted
from play.review.findings import Reasoning
from play.review.progress import CorrectBoard
from puzzles.engine import Grid, Puzzle, Step, Technique, next_hint, next_placement, reasoning_for
from puzzles.engine.candidates import Candidate
from puzzles.engine.geometry import Cell
from puzzles.engine.techniques import FINDERS
from puzzles.engine.techniques.argument import ClueSet, Trail, steps_of

LONGEST_REFUTATION = 5  # with more steps than this, the player could hardly have known

_DIRECT = [
    find
    for technique, find in FINDERS.items()
    if technique not in (Technique.SHORT_TRY, Technique.LONG_TRY)
]


def way_on(
    puzzle: Puzzle, solution: Grid, board: CorrectBoard, taken: Cell | None
) -> Reasoning | None:
    """The easiest reasoning that places a height.

    The cell that the player took is tried too, since their notes may have made it the easiest.
    """
    ways = [_without_noted_steps(next_placement(puzzle, board.grid), board.notes)]
    if taken is not None:
        ways.insert(0, way_to(puzzle, solution, board, taken))
    return min(filter(None, ways), key=lambda way: way.difficulty, default=None)


def way_to(puzzle: Puzzle, solution: Grid, board: CorrectBoard, cell: Cell) -> Reasoning | None:
    return _without_noted_steps(reasoning_for(puzzle, solution, board.grid, cell), board.notes)


def refutation(puzzle: Puzzle, solution: Grid, grid: Grid, wrong: Candidate) -> Reasoning | None:
    """A short reason why a height cannot stand in a cell, given that it repeats no other."""
    clue_set = ClueSet.of(puzzle, solution)
    start, goal = clue_set.layout.state_of(grid), clue_set.layout.mask([wrong])
    trail = Trail(start)
    while trail.state & goal:
        found = [list(find(clue_set, trail.state)) for find in _DIRECT]
        direct = [argument for kind in found for argument in kind if argument.clears & goal]
        if not any(found):
            return None
        for argument in direct[:1] or next(filter(None, found)):
            trail.apply(argument)
    uses, _ = trail.needed_for(goal)
    return Reasoning(tuple(steps_of(uses, start))) if 0 < len(uses) <= LONGEST_REFUTATION else None


def path(puzzle: Puzzle, solution: Grid) -> Iterator[Step]:
    """The solve that taking hint after hint would give."""
    grid, notes = list(puzzle.givens), [0] * len(solution)
    while (hint := next_hint(puzzle, solution, grid, notes)) and hint.steps:
        yield from hint.steps
        for cell, height, marks in hint.edits:
            grid[cell], notes[cell] = height, marks


def _without_noted_steps(steps: Sequence[Step] | None, notes: Sequence[int]) -> Reasoning | None:
    """Leave out the steps whose removals the player's notes already show."""
    if not steps:
        return None
    fresh, noted = list[Step](), list[Candidate]()
    for step in steps:
        if is_noted(step, notes):
            noted += step.removals
        else:
            fresh.append(step)
    return Reasoning(tuple(fresh), tuple(noted))
