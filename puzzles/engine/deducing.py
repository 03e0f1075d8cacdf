"""All that a level can deduce, found in bulk. The generator calls this in its inner loop."""

from functools import partial

from puzzles.engine.candidates import State
from puzzles.engine.lines import Line, follow_lines
from puzzles.engine.puzzle import Level
from puzzles.engine.steps import Technique
from puzzles.engine.techniques import FINDERS, Finder, subsets
from puzzles.engine.techniques.argument import ClueSet
from puzzles.engine.techniques.counting import miscounted
from puzzles.engine.techniques.edges import demands, from_clues_alone
from puzzles.engine.techniques.next_building import next_building_in
from puzzles.engine.techniques.orders import LAST
from puzzles.engine.techniques.tries import Try

HOUSE_FINDERS = [
    FINDERS[Technique.BOTH_PARKS],
    FINDERS[Technique.POINTING],
    FINDERS[Technique.CROSSFIRE],
    FINDERS[Technique.LEFTOVERS],
]
"""Apart from singles and subsets, the techniques up to medium that read no clue."""

# These are the techniques that `deduce_quickly` leaves to be found one argument at a time. Pairs
# and triples need no search in a line that has a clue. There, counting finds every pair, and line
# orders find every triple and all that second tallest does.
_HARD_WITHOUT_TRIES: list[Finder] = [*HOUSE_FINDERS, partial(subsets.away_from_clues, 3)]
_HARD = [*_HARD_WITHOUT_TRIES, FINDERS[Technique.SHORT_TRY]]
_SLOW_FINDERS: dict[Level, list[Finder]] = {
    Level.EASY: [FINDERS[Technique.BOTH_PARKS]],
    Level.MEDIUM: [
        FINDERS[Technique.SECOND_TALLEST],
        *HOUSE_FINDERS,
        partial(subsets.away_from_clues, 2),
    ],
    Level.HARD: _HARD,
    Level.EXPERT: [*_HARD, FINDERS[Technique.FISH], FINDERS[Technique.LONG_TRY]],
}


def deduce_quickly(clue_set: ClueSet, state: State, level: Level) -> State:
    """The part of `deduce_all` that is done in bulk: singles, and what clues rule out."""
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
        if state == before and not layout.rules.has_plain_lines:
            for line in lines:
                state = _narrow_near_clue(line, state)
        if state == before and level is Level.MEDIUM:
            for line in lines:
                state &= ~miscounted(line, line.view(state))
        if state == before:
            break
    return state


def _narrow_near_clue(line: Line, state: State) -> State:
    """Apply the next building and the clue's demands, in a line that is not plain."""
    patterns = [*demands(line.layout, line.slots[0], line.clues[0]), next_building_in(line, state)]
    for pattern in patterns:
        if pattern and (cleared := state & pattern.clears) and not state & pattern.absent:
            state ^= cleared
    return state


def deduce_all(clue_set: ClueSet, state: State, level: Level) -> State:
    """All that a level can deduce on a board that has a solution.

    The order of steps does not change where they end, so this skips the search for the easiest.
    """
    return _deduce(clue_set, state, level, _SLOW_FINDERS[level])


def deduce_without_tries(clue_set: ClueSet, state: State) -> State:
    """All that the hard level can deduce without a short try."""
    return _deduce(clue_set, state, Level.HARD, _HARD_WITHOUT_TRIES)


def _deduce(clue_set: ClueSet, state: State, level: Level, finders: list[Finder]) -> State:
    while (state := deduce_quickly(clue_set, state, level)) & clue_set.layout.flags:
        before = state
        for find in finders:
            for argument in find(clue_set, before):
                state &= ~argument.clears
                # Tries are slow to find, and the quick techniques can often go on after one.
                if isinstance(argument, Try):
                    break
            if state != before:
                break
        else:
            break
    return state
