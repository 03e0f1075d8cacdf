"""The collections that a new site begins with. Each needs one technique more than the last."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from puzzles.engine.arguing import is_argued
from puzzles.engine.generate import Generated, generate
from puzzles.engine.ladder import Rating, grade
from puzzles.engine.rules import clues_of
from puzzles.engine.ruleset import Variant
from puzzles.engine.steps import Technique
from puzzles.engine.symmetry import answer_key
from puzzles.library import stock, storing
from puzzles.models import Collection, Placement, Puzzle, StarterPathRun
from puzzles.workers import priority

logger = logging.getLogger(__name__)

PUZZLES_A_STEP = 3
MOST_TRIES = 500  # for each step


class Step(NamedTuple):
    technique: Technique
    size: int
    most_givens: int = 0  # the first techniques cannot fill a grid without some
    every_clue: bool = False


# In the ladder's order. Grading takes the easiest technique that works, so a puzzle that it solves
# with these up to a step's own, and that one too, cannot do without it.
STEPS = [
    Step(Technique.CLUE_OF_1, 4, 12, every_clue=True),
    Step(Technique.CLUE_OF_N, 4, 9, every_clue=True),
    Step(Technique.FACING_CLUES, 4, 9, every_clue=True),
    Step(Technique.NAKED_SINGLE, 4, 2, every_clue=True),
    Step(Technique.HIDDEN_SINGLE, 5, 6, every_clue=True),
    Step(Technique.TOO_CLOSE, 4),
    Step(Technique.LAST_CELLS, 5),
    Step(Technique.SECOND_TALLEST, 5),
    Step(Technique.NAKED_PAIR, 5, 3),
    Step(Technique.COUNTING, 5),
]


def make_once() -> None:
    """Nothing is stored until all is made, so a run that is killed is simply done again."""
    if not settings.STARTER_PATH or StarterPathRun.objects.exists():
        return
    made = {} if Collection.objects.exists() else {step: _new_puzzles(step) for step in STEPS}
    with transaction.atomic():
        is_first = StarterPathRun.objects.get_or_create(pk=1)[1]
        if is_first and not Collection.objects.exists():
            for step, puzzles in made.items():
                _store(step, puzzles)
            logger.info("Made the starter path.")


def _new_puzzles(step: Step) -> list[Generated]:
    # The seeds are fixed, so the work is known to be small. These puzzles never rank.
    found = puzzles_needing(step, "starter path")
    each = iter(lambda: priority.run_at_low_priority(lambda: next(found, None)), None)
    # A puzzle that the site has already may be a daily, or in stock to be dealt as a new one.
    return list(islice((made for made in each if not stock.is_stored(made)), PUZZLES_A_STEP))


def puzzles_needing(step: Step, seeds: str) -> Iterator[Generated]:
    """Puzzles that need the step's technique, and none from a later step."""
    known = {each.technique for each in STEPS[: STEPS.index(step) + 1]}
    level, answers = step.technique.level, set()
    for number in range(MOST_TRIES):
        seed = f"{seeds}:{step.technique}:{number}"
        made = generate(Variant.SKYSCRAPERS, step.size, level, seed=seed)
        if step.most_givens:
            made = _with_givens(made, step, known, Random(seed))
        if (
            _needs_only(made.rating, known)
            and step.technique in made.rating.techniques
            and sum(map(bool, made.puzzle.givens)) <= step.most_givens
            and answer_key(made.solution) not in answers
            and is_argued(made.puzzle, level, made.solution)
        ):
            answers.add(answer_key(made.solution))
            yield made


def _with_givens(made: Generated, step: Step, known: set[Technique], rng: Random) -> Generated:
    """Give every height, then take away each that the known techniques can do without.

    This only adds to a puzzle that has one solution, so it still has one.
    """
    puzzle = replace(made.puzzle, givens=made.solution)
    if step.every_clue:
        puzzle = replace(puzzle, clues=clues_of(made.solution, puzzle.rules))
    for cell in rng.sample(range(step.size**2), step.size**2):
        fewer = replace(puzzle, givens=(*puzzle.givens[:cell], 0, *puzzle.givens[cell + 1 :]))
        if _needs_only(grade(fewer), known):
            puzzle = fewer
    return Generated(puzzle, made.solution, grade(puzzle))


def _needs_only(rating: Rating, known: set[Technique]) -> bool:
    return rating.level is not None and all(each in known for each in rating.techniques)


def _store(step: Step, puzzles: list[Generated]) -> None:
    title = _("Starter path: {technique}").format(technique=step.technique.title)
    collection = Collection.objects.create(title=title, technique=step.technique)
    status, origin = Puzzle.Status.PUBLISHED, Puzzle.Origin.GENERATED
    for position, made in enumerate(sorted(puzzles, key=lambda each: each.rating.effort), 1):
        puzzle, is_new = storing.store(
            made.puzzle, made.solution, made.rating, status=status, origin=origin
        )
        if is_new:
            Placement.objects.create(collection=collection, puzzle=puzzle, position=position)
