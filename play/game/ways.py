"""The way on from a board: which technique is open to its player. Workers run the slow parts."""

import time
from collections.abc import Sequence

from msgspec import structs

from play.game import hints
from play.game.values import Content, Position
from puzzles import engine
from puzzles.engine import Grid, Puzzle, Step, Technique

Way = tuple[Step, ...]  # to the easiest placement. It is empty if no technique reaches one


def right_heights(cells: Sequence[Content], solution: Grid) -> Grid:
    return tuple([h if h == right else 0 for (h, _, _), right in zip(cells, solution, strict=True)])


def find(puzzle: Puzzle, grids: Sequence[Grid], seconds: float) -> dict[Grid, Way]:
    """The way on from the first grid, and from as many more as this much CPU time allows."""
    found, deadline = {}, time.process_time() + seconds
    for grid in grids:
        found[grid] = engine.next_placement(puzzle, grid) or ()
        if time.process_time() >= deadline:
            break
    return found


def is_noted(step: Step, notes: Sequence[int]) -> bool:
    """Whether a player's notes show that they have made this step.

    Notes may be partial or hopeful, so they are never used as a premise. They can only excuse a
    step that the engine has proved.
    """
    gone = (notes[cell] and not notes[cell] >> h - 1 & 1 for cell, h in step.removals)
    return not step.placements and all(gone)


def needed(way: Way, notes: Sequence[int]) -> Technique | None:
    """The hardest step still to be made, which is also what a review blames for a stall."""
    left = (step.technique for step in way if not is_noted(step, notes))
    return max(left, key=lambda technique: technique.rank, default=None)


def position(puzzle: Puzzle, solution: Grid, cells: Sequence[Content], mistakes: bool) -> Position:
    """A board for the projector, with its mistake if that is asked for, or else its way on."""
    heights, notes, _ = zip(*cells, strict=True)
    grid = right_heights(cells, solution)
    if mistakes and heights != grid:
        mistake = engine.next_hint(puzzle, solution, heights, notes)
        return Position(heights, notes, hints.to_store(puzzle, mistake) if mistake else None)
    steps = [s for s in engine.next_placement(puzzle, grid) or () if not is_noted(s, notes)]
    if not steps:
        return Position(grid, notes, None)
    edits = tuple((cell, height, 0) for cell, height in steps[-1].placements)
    first, *later = steps
    found = engine.Hint("step", first.cells, edits, first.slots, first, tuple(later))
    hint = structs.replace(hints.to_store(puzzle, found), technique=needed(tuple(steps), notes))
    return Position(grid, notes, hint)
