"""Boards on which a chosen technique is the next step, for lessons and practice."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from puzzles.engine.candidates import Layout, State, layout
from puzzles.engine.generate import Generated, GenerationError, generate
from puzzles.engine.hints import next_hint
from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Grid, Level, Puzzle, Variant
from puzzles.engine.routes import steps_to_placement
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import ClueSet

_PUZZLES_TRIED = 500
_TRIPLES_TRIED = 30

# The grid size for each technique. On a smaller one it is too rare, or an easier technique always
# makes the same deduction.
_SIZES = {
    Technique.POINTING: 6,
    Technique.NAKED_PAIR: 5,
    Technique.HIDDEN_PAIR: 5,
    Technique.NAKED_TRIPLE: 6,
    Technique.HIDDEN_TRIPLE: 7,
    Technique.ALREADY_SEEN: 5,
    Technique.COUNTING: 5,
    Technique.FEW_ORDERS: 6,
    Technique.LINE_ORDERS: 6,
    Technique.FISH: 5,
}
_TRIPLES = (Technique.NAKED_TRIPLE, Technique.HIDDEN_TRIPLE)
_HARDER_THAN_TRIPLES = (Technique.LINE_ORDERS, Technique.SHORT_TRY)


@dataclass(frozen=True, slots=True)
class Position:
    """A correct partial board, and the step that `next_hint` gives on it."""

    puzzle: Puzzle
    solution: Grid
    grid: Grid
    notes: tuple[int, ...]  # none for an easy technique; else every blank's candidates
    step: Step


def position_needing(technique: Technique | str, seed: int | str) -> Position:
    """A small position whose next hint is this technique. A seed always gives the same one."""
    technique = Technique(technique)
    variant = Variant.SUDOKU if technique is Technique.POINTING else Variant.SKYSCRAPERS
    level = technique.level
    if technique in (Technique.NAKED_PAIR, Technique.HIDDEN_PAIR):
        level = Level.HARD  # small medium puzzles hardly ever need a pair
    rng = Random(f"{technique}:{seed}")
    for _attempt in range(_PUZZLES_TRIED):
        made = generate(variant, _SIZES.get(technique, 4), level, seed=rng.getrandbits(64))
        for state in _boards(made, technique, rng):
            if position := _showing(technique, made, state):
                return position
    raise GenerationError(_("No position was found for this technique. Try another seed."))


def _boards(made: Generated, technique: Technique, rng: Random) -> Iterator[State]:
    """The boards on the way through a puzzle where this technique may be the next hint."""
    clue_set = ClueSet.of(made.puzzle, made.solution)
    shape = clue_set.layout
    state = shape.state_of(made.puzzle.givens)
    while steps := steps_to_placement(made.puzzle, clue_set, state):
        for step in steps:
            if step.technique is technique:
                yield state
            elif technique in _TRIPLES and step.technique in _HARDER_THAN_TRIPLES:
                yield from _with_triple_added(technique, shape, made.solution, state, rng)
            state &= ~shape.mask(step.removals)
            for cell, height in step.placements:
                state = shape.place(state, cell, height)


def _with_triple_added(
    technique: Technique, shape: Layout, solution: Grid, state: State, rng: Random
) -> Iterator[State]:
    """Triples are rare, so make them: narrow a stuck board's notes, keeping every right height."""
    choices = [
        (blanks, cells)
        for house in shape.geometry.houses
        if len(blanks := [c for c in house.cells if shape.is_open(state, c)]) == shape.size
        for cells in combinations(blanks, 3)
    ]
    for blanks, cells in rng.sample(choices, min(len(choices), _TRIPLES_TRIED)):
        rest = [cell for cell in blanks if cell not in cells]
        narrowed, barred = (cells, rest) if technique is Technique.NAKED_TRIPLE else (rest, cells)
        yield state & ~shape.mask((cell, solution[other]) for cell in narrowed for other in barred)


def _showing(technique: Technique, made: Generated, state: State) -> Position | None:
    shape = layout(made.puzzle.size, made.puzzle.box)
    grid = shape.grid_of(state)
    noted = technique.level is not Level.EASY
    notes = tuple(shape.heights(state, c) if noted and not h else 0 for c, h in enumerate(grid))
    hint = next_hint(made.puzzle, made.solution, grid, notes)
    if not hint or not hint.step or hint.later_steps or hint.step.technique is not technique:
        return None
    if technique is Technique.NAKED_SINGLE and hint.step.houses:
        return None  # the last blank of a row teaches nothing
    return Position(made.puzzle, made.solution, grid, notes, hint.step)
