"""Grading a puzzle, by solving it with the easiest technique that applies at each step."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter

from puzzles.engine.arguing import easiest
from puzzles.engine.candidates import State
from puzzles.engine.puzzle import Level, Puzzle
from puzzles.engine.rules import is_solved
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques import FINDERS
from puzzles.engine.techniques.argument import Argument, ClueSet, Trail, steps_of
from puzzles.engine.techniques.orders import line_orders

BASIS = "technique_ladder"
VERSION = 2
"""Raise this with any change to a puzzle's level, effort or techniques."""

_COMPARED = {
    Technique.FEW_ORDERS: None,
    Technique.LINE_ORDERS: None,
    Technique.SHORT_TRY: 4,
    Technique.LONG_TRY: 2,
}
"""Where a technique's arguments differ in cost: how many to choose from, or None for all."""

_NAMED_CASES_OF_COUNTING = (Technique.TALLEST_SPOT, Technique.ALREADY_SEEN)
_FINDERS_FOR_GRADING = [
    (find, _COMPARED.get(technique, 1))
    for technique, find in (FINDERS | {Technique.LINE_ORDERS: line_orders}).items()
    if technique not in _NAMED_CASES_OF_COUNTING
]


@dataclass(frozen=True, slots=True)
class Rating:
    """`level` is None where the ladder does not finish; the rest then says how far it got."""

    level: Level | None
    effort: int
    techniques: tuple[Technique, ...]  # easiest first
    basis: str = BASIS
    version: int = VERSION


def grade(puzzle: Puzzle) -> Rating:
    clue_set = ClueSet.of(puzzle)
    state = clue_set.layout.state_of(puzzle.givens)
    effort, used = 0, set()
    for argument in _easiest_solve(clue_set, state):
        effort += argument.cost
        used.add(argument.technique)
        state &= ~argument.clears
    techniques = tuple(technique for technique in Technique if technique in used)
    if not is_solved(puzzle, clue_set.layout.grid_of(state)):
        return Rating(None, effort, techniques)
    return Rating(techniques[-1].level if techniques else Level.EASY, effort, techniques)


def solving_path(puzzle: Puzzle) -> list[Step]:
    """The solve in the steps that hints use, as far as the ladder gets.

    A path that fills the grid leaves out each removal that no placement needs.
    """
    clue_set = ClueSet.of(puzzle)
    layout = clue_set.layout
    trail = Trail(start := layout.state_of(puzzle.givens))
    while trail.state & layout.flags and not layout.exhausted(trail.state):
        argument = next(easiest(puzzle, clue_set, trail.state), None)
        if not argument or layout.exhausted(trail.state & ~argument.clears):
            break
        trail.apply(argument)
    goal = layout.flags if layout.is_full(trail.state) else layout.start
    return steps_of(trail.needed_for(goal)[0], start)


def _easiest_solve(clue_set: ClueSet, state: State) -> Iterator[Argument]:
    layout = clue_set.layout
    while state & layout.flags and not layout.exhausted(state):
        for find, compared in _FINDERS_FOR_GRADING:
            if found := list(islice(find(clue_set, state), compared)):
                break
        else:
            return
        argument = min(found, key=attrgetter("cost"))
        state &= ~argument.clears
        # A step that breaks the board only shows that there is no solution, so it is not counted.
        if not layout.exhausted(state):
            yield argument
