"""A fresh puzzle on which to practise one technique."""

import secrets
from collections.abc import Iterator
from contextlib import suppress

from puzzles.curating import starter_path
from puzzles.engine.generate import Generated, GenerationError
from puzzles.engine.ladder import grade
from puzzles.engine.positions import position_needing
from puzzles.engine.steps import Technique
from puzzles.library import stock, storing
from puzzles.models import Puzzle
from puzzles.workers import priority

MOST_TRIES = 6


def puzzle_for(technique: Technique) -> Puzzle | None:
    """A new stored puzzle, which is never dealt. This takes up to some seconds.

    A few techniques are so rare that the puzzle may not need them. Its `techniques` tell.
    """
    found = _candidates(technique)
    for made in iter(lambda: priority.run_at_low_priority(lambda: next(found, None)), None):
        if not stock.is_stored(made):
            status, origin = Puzzle.Status.UNLISTED, Puzzle.Origin.PRACTICE
            return storing.store(
                made.puzzle, made.solution, made.rating, status=status, origin=origin
            )[0]
    return None


def _candidates(technique: Technique) -> Iterator[Generated]:
    """The best first: those that need the technique and nothing of a higher level."""
    seeds = secrets.token_hex(16)  # not kept, as anyone who had them could make the solution
    for step in starter_path.STEPS:
        if step.technique is technique:
            yield from starter_path.puzzles_needing(step, seeds)
    others = []
    for number in range(MOST_TRIES):
        with suppress(GenerationError):
            position = position_needing(technique, f"{seeds}:{number}")
            made = Generated(position.puzzle, position.solution, grade(position.puzzle))
            if technique in made.rating.techniques and made.rating.level is technique.level:
                yield made
            elif made.rating.level:
                others.append(made)
    yield from sorted(others, key=lambda made: technique not in made.rating.techniques)
