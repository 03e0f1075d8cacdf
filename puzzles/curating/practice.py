"""A fresh puzzle on which to practise one technique."""

import secrets
from collections.abc import Iterator
from contextlib import suppress

from puzzles.curating import starter_path
from puzzles.engine.arguing import is_argued
from puzzles.engine.generate import Generated, GenerationError, generate
from puzzles.engine.ladder import grade
from puzzles.engine.positions import position_needing
from puzzles.engine.ruleset import Variant
from puzzles.engine.steps import Technique
from puzzles.library import stock, storing
from puzzles.models import Puzzle
from puzzles.workers import priority

PLAIN_TRIES, LESSON_TRIES = 100, 6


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
    if technique is Technique.HIDDEN_PAIR:  # its lesson's puzzles are hard, and slow to find
        for number in range(PLAIN_TRIES):
            made = generate(Variant.SKYSCRAPERS, 5, technique.level, seed=f"{seeds}:{number}")
            if technique in made.rating.techniques:
                yield made
    others = []
    for made in _as_in_its_lesson(technique, seeds):
        if technique in made.rating.techniques and made.rating.level is technique.level:
            yield made
        else:
            others.append(made)
    yield from sorted(others, key=lambda made: technique not in made.rating.techniques)


def _as_in_its_lesson(technique: Technique, seeds: str) -> Iterator[Generated]:
    for number in range(LESSON_TRIES):
        with suppress(GenerationError):
            position = position_needing(technique, f"{seeds}:{number}")
            rating = grade(position.puzzle)
            if rating.level and is_argued(position.puzzle, rating.level, position.solution):
                yield Generated(position.puzzle, position.solution, rating)
