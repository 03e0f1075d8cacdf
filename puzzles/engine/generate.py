"""Making puzzles of an exact level."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Literal, get_args

from puzzles.engine.arguing import is_argued
from puzzles.engine.budget import Budget, BudgetSpentError, Progress
from puzzles.engine.candidates import layout
from puzzles.engine.drafting import Drafter
from puzzles.engine.i18n import gettext as _
from puzzles.engine.ladder import Rating, grade
from puzzles.engine.puzzle import BOXES, Grid, Level, Puzzle, Variant
from puzzles.engine.rules import is_solved
from puzzles.engine.search import count_solutions
from puzzles.engine.thinning import Draft, Solver

Givens = Literal["auto", "none", "allow"]
GIVENS: tuple[Givens, ...] = get_args(Givens)

BUDGET = 200_000

_SHARE_SEEKING_NO_TRY = {4: 0, 5: 0.65, 6: 0.65, 7: 1, 8: 1, 9: 1}
"""By size, the share of hard requests that look for a draft which is hard without any try."""

_DRAFTS_SEEKING_NO_TRY = 400
"""How many drafts such a request looks at before it settles for any."""

_EFFORT_PER_CELL = {Level.MEDIUM: (2.0, 4.0), Level.HARD: (2.8, 6.5)}
"""The least and most effort for each blank at 5×5 and 6×6, so that a shelf feels like one level."""


class GenerationError(ValueError):
    """The puzzle asked for cannot be made. The message names the cause."""


@dataclass(frozen=True, slots=True)
class Generated:
    puzzle: Puzzle
    solution: Grid
    rating: Rating


def generate(
    variant: Variant | str,
    size: int,
    level: Level | str,
    *,
    seed: int | str,
    givens: Givens = "auto",
    symmetric: bool = False,
    progress: Progress | None = None,
) -> Generated:
    """A puzzle with one solution, at exactly this level. The same arguments give the same one.

    If `symmetric`, the slots that have a clue are the same after half a turn of the page.
    """
    variant, level = _checked(variant, size, level, givens)
    if symmetric and givens == "none" and variant is Variant.SUDOKU:
        raise GenerationError(_("With a symmetric layout, Skyscraper Sudoku needs givens."))
    rng = Random(f"{variant}:{size}:{level}:{seed}")
    budget = Budget(BUDGET, progress)
    drafter = Drafter(
        layout(size, BOXES[size] if variant is Variant.SUDOKU else None),
        level,
        symmetric,
        no_givens=givens == "none" or (givens == "auto" and _needs_no_givens(variant, size, level)),
        few_givens=givens != "allow",
        rng=rng,
        budget=budget,
    )
    try:
        return next(filter(None, (_accepted(drafter, draft) for draft in _promising(drafter))))
    except BudgetSpentError:
        message = _("No such puzzle was found in {steps} steps. Try another seed, or allow givens.")
        raise GenerationError(message.format(steps=budget.steps)) from None


def _checked(
    variant: Variant | str, size: int, level: Level | str, givens: str
) -> tuple[Variant, Level]:
    for value, choices in ((variant, Variant), (level, Level), (givens, GIVENS)):
        if value not in list(choices):
            message = _("“{value}” is not one of {choices}.")
            raise GenerationError(message.format(value=value, choices=", ".join(choices)))
    variant, level = Variant(variant), Level(level)
    if size not in variant.sizes:
        message = _("The size {n}×{n} is not played in this variant. Its sizes are {sizes}.")
        raise GenerationError(message.format(n=size, sizes=", ".join(map(str, variant.sizes))))
    below_hard = level.rank < Level.HARD.rank
    if givens == "none" and variant is Variant.SUDOKU and (size > 6 or below_hard):
        raise GenerationError(_("Skyscraper Sudoku needs givens, except at 6×6 hard and expert."))
    if givens == "none" and size > 6 and below_hard:
        raise GenerationError(_("Above 6×6, easy and medium puzzles need givens."))
    return variant, level


def _needs_no_givens(variant: Variant, size: int, level: Level) -> bool:
    return variant is Variant.SKYSCRAPERS and size <= (7 if level.rank >= Level.HARD.rank else 6)


def _promising(drafter: Drafter) -> Iterator[Draft]:
    """The drafts that are worth completing."""
    drafts, size, level = drafter.drafts(), drafter.layout.size, drafter.level
    if level is Level.HARD and drafter.rng.random() < _SHARE_SEEKING_NO_TRY[size]:
        first = islice(drafts, _DRAFTS_SEEKING_NO_TRY)
        yield from (draft for draft in first if not draft.is_finished_by(Solver.of(Level.MEDIUM)))
    for draft in drafts:
        yield draft
        if level is Level.EXPERT and size >= 8:  # where few drafts succeed, and each is slow
            for other in draft.expert_exchanges(drafter.clue_floor):
                if is_argued(other.puzzle(), level, other.solution):
                    yield other


def _accepted(drafter: Drafter, draft: Draft) -> Generated | None:
    """The draft as a finished puzzle, if it keeps every promise. Cheap tests come first."""
    level, solution = drafter.level, draft.solution
    if not (puzzle := drafter.complete(draft)):
        return None
    if level.rank and draft.is_finished_by(Solver.of(list(Level)[level.rank - 1])):
        return None
    if not is_argued(puzzle, level, solution):
        return None
    rating = grade(puzzle)
    if rating.level is level and _has_typical_effort(puzzle, rating) and _proved(puzzle, solution):
        return Generated(puzzle, solution, rating)
    return None


def _has_typical_effort(puzzle: Puzzle, rating: Rating) -> bool:
    if puzzle.size not in (5, 6) or rating.level not in _EFFORT_PER_CELL:
        return True
    least, most = _EFFORT_PER_CELL[rating.level]
    return least <= rating.effort / puzzle.givens.count(0) <= most


def _proved(puzzle: Puzzle, solution: Grid) -> bool:
    """Check the finished puzzle against the rules and by a search. Neither uses the ladder."""
    if not is_solved(puzzle, solution):
        return False
    found = count_solutions(puzzle)
    return found.count == 1 and found.solutions == (solution,)
