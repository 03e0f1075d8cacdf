"""All that a level can deduce, found in bulk. The generator calls this in its inner loop."""

from functools import partial

from puzzles.engine.candidates import State
from puzzles.engine.lines import follow_lines
from puzzles.engine.puzzle import Level
from puzzles.engine.steps import Technique
from puzzles.engine.techniques import FINDERS, Finder, subsets
from puzzles.engine.techniques.argument import ClueSet
from puzzles.engine.techniques.counting import miscounted
from puzzles.engine.techniques.edges import from_clues_alone
from puzzles.engine.techniques.orders import LAST
from puzzles.engine.techniques.tries import Try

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


def routine(clue_set: ClueSet, state: State, level: Level) -> State:
    """The part of `reach` that is done in bulk: singles, and all that a line's clues rule out."""
    layout = clue_set.layout
    if level is Level.HARD or level is Level.EXPERT:
        return follow_lines(layout, clue_set.lines, state)
    state &= from_clues_alone(clue_set)
    lines = clue_set.one_clue_lines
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


def reach(clue_set: ClueSet, state: State, level: Level) -> State:
    """All that a level can deduce on a board that has a solution.

    The order of steps does not change where they end, so this skips the search for the easiest.
    """
    while (state := routine(clue_set, state, level)) & clue_set.layout.flags:
        before = state
        for find in _BEYOND_ROUTINE[level]:
            for argument in find(clue_set, before):
                state &= ~argument.clears
                if isinstance(argument, Try):  # costly to find, and one often opens the board
                    break
            if state != before:
                break
        else:
            break
    return state
