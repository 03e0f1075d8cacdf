"""Putting puzzles into the database."""

from puzzles.engine import puzzle as engine
from puzzles.engine.ladder import Rating
from puzzles.models import Puzzle
from puzzles.models.puzzle import digits


def store(
    value: engine.Puzzle,
    solution: engine.Grid,
    rating: Rating,
    *,
    status: Puzzle.Status,
    origin: Puzzle.Origin,
) -> tuple[Puzzle, bool]:
    """The row for a puzzle that is proved unique, and whether it is new."""
    facts = {"solution": digits(solution), **Puzzle.rating_fields(rating)}
    return Puzzle.objects.get_or_create(
        **Puzzle.grid_fields(value), defaults={**facts, "status": status, "origin": origin}
    )


def hand_out(puzzle: Puzzle) -> bool:
    """Mark a puzzle as given to a room, after which its grid can never be edited.

    Returns False if a curator has changed the grid since this row was read.
    """
    same = Puzzle.objects.filter(pk=puzzle.pk, **Puzzle.grid_fields(puzzle.value))
    return puzzle.handed_out or bool(same.update(handed_out=True))
