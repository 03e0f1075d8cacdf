"""Making puzzles of an exact level."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Literal, get_args

from puzzles.engine.arguing import is_argued
from puzzles.engine.budget import Budget, BudgetSpentError, Progress
from puzzles.engine.drafting import Drafter
from puzzles.engine.i18n import gettext as _
from puzzles.engine.ladder import Rating, grade
from puzzles.engine.own_rule import needs_own_rule, uses_every_reading
from puzzles.engine.puzzle import Grid, Level, Puzzle
from puzzles.engine.rules import is_solved
from puzzles.engine.ruleset import Variant
from puzzles.engine.search import count_solutions
from puzzles.engine.shelves import can_be_symmetric, is_dealt_with_givens, levels_of, needs_givens
from puzzles.engine.thinning import Draft, Solver

Givens = Literal["auto", "none", "allow"]
GIVENS: tuple[Givens, ...] = get_args(Givens)
VARIANTS = tuple(variant for variant in Variant if variant.sizes)

BUDGET = 200_000

_SHARE_SEEKING_NO_TRY = {3: 0, 4: 0, 5: 0.65, 6: 0.65, 7: 1, 8: 1, 9: 1}
"""By size, the share of hard requests that look for a draft which is hard without any try."""

_SHARE_SEEKING_WITH_FEW_ANSWERS = 0.55
"""Just enough that most puzzles need no try. More would repeat the few answers that allow it."""

_DRAFTS_SEEKING_NO_TRY = 400
"""How many drafts such a request looks at before it settles for any."""

_EFFORT_PER_CELL = {Level.MEDIUM: (2.0, 4.0), Level.HARD: (2.8, 6.5)}
"""The least and most effort for each blank at 5×5 and 6×6, so that a shelf feels like one level."""

_LEAST_EFFORT_WITH_FEW_ANSWERS = 2.4  # still above medium's median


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
    variant, level = _checked(variant, size, level, givens, symmetric)
    rng = Random(f"{variant}:{size}:{level}:{seed}")
    budget = Budget(BUDGET, progress)
    if givens == "auto" and not is_dealt_with_givens(variant, size, level):
        givens = "none"
    drafter = Drafter(
        variant.rules(size),
        level,
        symmetric,
        no_givens=givens == "none",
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
    variant: Variant | str, size: int, level: Level | str, givens: str, symmetric: bool
) -> tuple[Variant, Level]:
    for value, choices in ((variant, VARIANTS), (level, tuple(Level)), (givens, GIVENS)):
        if value not in choices:
            message = _("“{value}” is not one of {choices}.")
            raise GenerationError(message.format(value=value, choices=", ".join(choices)))
    variant, level = Variant(variant), Level(level)
    if size not in variant.sizes:
        message = _("The size {n}×{n} is not played in this variant. Its sizes are {sizes}.")
        raise GenerationError(message.format(n=size, sizes=", ".join(map(str, variant.sizes))))
    if level not in (levels := levels_of(variant, size)):
        message = _("A {n}×{n} of this variant is too small for that level. It can be {levels}.")
        raise GenerationError(message.format(n=size, levels=", ".join(levels)))
    if symmetric and not can_be_symmetric(variant, size, level):
        message = _("A {n}×{n} of this variant is too small for symmetric clues at that level.")
        raise GenerationError(message.format(n=size))
    if givens == "none" and symmetric and variant is Variant.SUDOKU:
        raise GenerationError(_("With a symmetric layout, Skyscraper Sudoku needs givens."))
    if givens == "none" and needs_givens(variant, size, level):
        raise GenerationError(
            _("Skyscraper Sudoku needs givens, except at 6×6 hard and expert.")
            if variant is Variant.SUDOKU
            else _("Above 6×6, plain easy and medium puzzles need givens.")
        )
    return variant, level


def _promising(drafter: Drafter) -> Iterator[Draft]:
    """The drafts that are worth completing."""
    drafts, size, level = drafter.drafts(), drafter.rules.size, drafter.level
    share = _SHARE_SEEKING_NO_TRY[size]
    if drafter.has_few_answers:
        share = _SHARE_SEEKING_WITH_FEW_ANSWERS
    if level is Level.HARD and drafter.rng.random() < share:
        yield from filter(drafter.is_hard_without_tries, islice(drafts, _DRAFTS_SEEKING_NO_TRY))
    for draft in drafts:
        yield draft
        if drafter.tries_exchanges:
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
    if not (uses_every_reading(puzzle, solution) and needs_own_rule(puzzle, solution)):
        return None
    if not is_argued(puzzle, level, solution):
        return None
    rating = grade(puzzle)
    if rating.level is not level or not _has_typical_effort(drafter, puzzle, rating):
        return None
    return Generated(puzzle, solution, rating) if _proved(puzzle, solution) else None


def _has_typical_effort(drafter: Drafter, puzzle: Puzzle, rating: Rating) -> bool:
    if puzzle.size not in (5, 6) or rating.level not in _EFFORT_PER_CELL:
        return True
    least, most = _EFFORT_PER_CELL[rating.level]
    if drafter.has_few_answers:
        least = _LEAST_EFFORT_WITH_FEW_ANSWERS
    return least <= rating.effort / puzzle.givens.count(0) <= most


def _proved(puzzle: Puzzle, solution: Grid) -> bool:
    """Check the finished puzzle against the rules and by a search. Neither uses the ladder."""
    if not is_solved(puzzle, solution):
        return False
    found = count_solutions(puzzle)
    return found.count == 1 and found.solutions == (solution,)
