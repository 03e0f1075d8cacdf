"""Climbing the ladder: always the easiest technique that does something."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from operator import attrgetter

from puzzles.engine.candidates import State
from puzzles.engine.lines import follow_lines
from puzzles.engine.puzzle import Level, Puzzle
from puzzles.engine.rules import is_solved
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques import FINDERS, Finder, subsets
from puzzles.engine.techniques.argument import Argument, Setting
from puzzles.engine.techniques.counting import miscounted
from puzzles.engine.techniques.edges import from_clues_alone
from puzzles.engine.techniques.orders import LAST
from puzzles.engine.techniques.tries import Try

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

_WORDINGS = (Technique.TALLEST_SPOT, Technique.ALREADY_SEEN)
_RUNGS = [
    (find, _COMPARED.get(technique, 1))
    for technique, find in FINDERS.items()
    if technique not in _WORDINGS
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
    setting = Setting.of(puzzle)
    state = setting.layout.state_of(puzzle.givens)
    effort, used = 0, set()
    for argument in _climb(setting, state):
        effort += argument.cost
        used.add(argument.technique)
        state &= ~argument.clears
    techniques = tuple(technique for technique in Technique if technique in used)
    if not is_solved(puzzle, setting.layout.grid_of(state)):
        return Rating(None, effort, techniques)
    return Rating(techniques[-1].level if techniques else Level.EASY, effort, techniques)


def solving_path(puzzle: Puzzle) -> list[Step]:
    """The steps behind `grade`, as far as the ladder gets."""
    setting = Setting.of(puzzle)
    state = setting.layout.state_of(puzzle.givens)
    steps = []
    for argument in _climb(setting, state):
        steps.append(argument.step(state, argument.clears))
        state &= ~argument.clears
    return steps


def _climb(setting: Setting, state: State) -> Iterator[Argument]:
    layout = setting.layout
    while state & layout.flags and not layout.exhausted(state):
        for find, compared in _RUNGS:
            if found := list(islice(find(setting, state), compared)):
                break
        else:
            return
        argument = min(found, key=attrgetter("cost"))
        state &= ~argument.clears
        if not layout.exhausted(state):  # else there is no solution, and nothing to teach
            yield argument


# What `routine` leaves to be found one argument at a time. In a line with a clue, counting finds
# every pair, and line orders find every triple and all that second tallest does.
_HARD: list[Finder] = [
    partial(subsets.away_from_clues, 3),
    FINDERS[Technique.POINTING],
    FINDERS[Technique.SHORT_TRY],
]
_BEYOND_ROUTINE: dict[Level, list[Finder]] = {
    Level.EASY: [],
    Level.MEDIUM: [
        FINDERS[Technique.SECOND_TALLEST],
        FINDERS[Technique.POINTING],
        partial(subsets.away_from_clues, 2),
    ],
    Level.HARD: _HARD,
    Level.EXPERT: [*_HARD, FINDERS[Technique.FISH], FINDERS[Technique.LONG_TRY]],
}


def routine(setting: Setting, state: State, level: Level) -> State:
    """The part of `reach` that is done in bulk: singles, and all that a line's clues rule out."""
    layout = setting.layout
    if level is Level.HARD or level is Level.EXPERT:
        return follow_lines(layout, setting.lines, state)
    state &= from_clues_alone(setting)
    lines = setting.one_clue_lines
    while state := layout.follow_singles(state):
        before = state
        lines = [line for line in lines if state & line.flags]
        for line in lines:
            if (state & line.flags).bit_count() <= LAST:
                state = line.narrow(state)
        if state == before and level is Level.MEDIUM:
            for line in lines:
                state &= ~miscounted(line, line.view(state))
        if state == before:
            break
    return state


def reach(setting: Setting, state: State, level: Level) -> State:
    """All that a level can deduce on a board that has a solution.

    The order of steps does not change where they end, so this skips the search for the easiest.
    """
    while (state := routine(setting, state, level)) & setting.layout.flags:
        before = state
        for find in _BEYOND_ROUTINE[level]:
            for argument in find(setting, before):
                state &= ~argument.clears
                if isinstance(argument, Try):  # costly to find, and one often opens the board
                    break
            if state != before:
                break
        else:
            break
    return state
