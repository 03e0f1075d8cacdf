"""Boards on which a chosen technique is the next step, for lessons and practice."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from puzzles.engine.budget import Budget
from puzzles.engine.candidates import Layout, State, layout
from puzzles.engine.deducing import deduce_all
from puzzles.engine.generate import BUDGET, Generated, GenerationError, generate
from puzzles.engine.hints import next_hint
from puzzles.engine.i18n import gettext as _
from puzzles.engine.ladder import grade
from puzzles.engine.puzzle import Grid, Level, Puzzle
from puzzles.engine.routes import steps_to_placement
from puzzles.engine.rules import readings
from puzzles.engine.ruleset import Ruleset, Variant, ruleset
from puzzles.engine.squares import random_square
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import ClueSet

_PUZZLES_TRIED = 500
_TRIPLES_TRIED = 30

# The grid size for each technique. On a smaller one it is too rare, or an easier technique always
# makes the same deduction.
_SIZES = {
    Technique.REGION_SINGLE: 5,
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
_VARIANTS = {Technique.POINTING: Variant.SUDOKU, Technique.REGION_SINGLE: Variant.IRREGULAR}

PINWHEEL = tuple(map(int, "0001100211322213324433444"))
"""Regions for a 5×5: a cross, with four around it. Each band of two lines has one leftover."""

_RULES = {
    Technique.DIAGONAL_SINGLE: Variant.DIAGONAL.rules(5),
    Technique.BOTH_PARKS: ruleset(5, parks=2),
    Technique.NEXT_BUILDING: Variant.PARKS.rules(5),
    Technique.SUM_ALLOWS: Variant.SUM.rules(5),
    Technique.NO_ROOM_FOR_PARK: Variant.PARKS.rules(5),
    Technique.WHICH_READING: Variant.MIXED.rules(5),
    Technique.CROSSFIRE: Variant.DIAGONAL.rules(5),
    Technique.LEFTOVERS: Variant.IRREGULAR.rules(5, PINWHEEL),
    Technique.PARK_SPOT: Variant.PARKS.rules(5),
    Technique.ADDING_UP: Variant.SUM.rules(5),
    Technique.NEITHER_READING: Variant.MIXED.rules(5),
}
"""The techniques that are shown on a `sketch`, which is quick to make under any rules."""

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
    variant = _VARIANTS.get(technique, Variant.SKYSCRAPERS)
    level = technique.level
    if technique in (Technique.NAKED_PAIR, Technique.HIDDEN_PAIR):
        level = Level.HARD  # small medium puzzles hardly ever need a pair
    rng = Random(f"{technique}:{seed}")
    for _attempt in range(_PUZZLES_TRIED):
        if technique in _RULES:
            made = sketch(_RULES[technique], level, rng)
        else:
            made = generate(variant, _SIZES.get(technique, 4), level, seed=rng.getrandbits(64))
        for state in _boards(made, technique, rng):
            if position := _showing(technique, made, state):
                return position
    raise GenerationError(_("No position was found for this technique. Try another seed."))


def sketch(rules: Ruleset, level: Level, rng: Random, *, every_clue: bool = False) -> Generated:
    """A puzzle under any rules, dealt or not, that this level or an easier one finishes.

    Of a random square's givens and then its clues, each comes off if the level can do without it.
    """
    shape, slots = layout(rules), 4 * rules.size
    square = random_square(shape, rng, Budget(BUDGET))
    lines = ([square[cell] for cell in line] for line in rules.geometry.sightlines)
    printed = [*(rng.choice(readings(rules, line)) for line in lines), *square]
    for part in (range(slots, len(printed)), range(0 if every_clue else slots)):
        for index in rng.sample(part, len(part)):
            fewer = [*printed[:index], 0, *printed[index + 1 :]]
            clue_set = ClueSet(shape, fewer[:slots], shape.state_of(square))
            if shape.is_full(deduce_all(clue_set, shape.state_of(fewer[slots:]), level)):
                printed = fewer
    puzzle = Puzzle.of(rules, printed[:slots], printed[slots:])
    return Generated(puzzle, square, grade(puzzle))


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
    shape = layout(made.puzzle.rules)
    grid = shape.grid_of(state)
    noted = technique.level is not Level.EASY
    notes = tuple(shape.heights(state, c) if noted and not h else 0 for c, h in enumerate(grid))
    hint = next_hint(made.puzzle, made.solution, grid, notes)
    if not hint or not hint.step or hint.later_steps or hint.step.technique is not technique:
        return None
    if technique is Technique.NAKED_SINGLE and hint.step.houses:
        return None  # the last blank of a row teaches nothing
    return Position(made.puzzle, made.solution, grid, notes, hint.step)
