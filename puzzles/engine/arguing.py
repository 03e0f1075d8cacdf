"""Solving by argued steps: those that a person can check on the board.

The ladder's levels allow two things that nobody can check: line orders, however many there are,
and tries of any length. An argued step uses line orders only as counting, as at most three cases
or as at most three listed orders, and keeps a try's chain within `LONGEST_CHAIN`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from puzzles.engine.candidates import State, union
from puzzles.engine.deducing import deduce_all, deduce_quickly
from puzzles.engine.geometry import Cell
from puzzles.engine.puzzle import Level, Puzzle
from puzzles.engine.steps import Technique
from puzzles.engine.techniques import FINDERS, subsets
from puzzles.engine.techniques.argument import Argument, ClueSet
from puzzles.engine.techniques.counting import cases
from puzzles.engine.techniques.orders import FEW, line_orders
from puzzles.engine.techniques.tries import ANY_LENGTH, Try, argued, tries, tries_in

LONGEST_CHAIN = {Level.HARD: 4, Level.EXPERT: 8}
"""The most steps between a try's supposition and its dead end."""

_SHORT, _LONG = Technique.SHORT_TRY, Technique.LONG_TRY
_BEFORE_TRIES = [find for technique, find in FINDERS.items() if technique.rank < _SHORT.rank]
_TRIES_COMPARED = {_SHORT: 4, _LONG: 2}


def is_argued(
    puzzle: Puzzle,
    level: Level | str,
    solution: Sequence[int] | None = None,
    *,
    allow_tries: bool = True,
) -> bool:
    """Whether argued steps of this level, and of those below it, finish the puzzle.

    If they do so at the puzzle's own level, so do hints, from any correct position. With
    `allow_tries=False` this asks whether they finish it with no try at all. A solution makes the
    answer quicker, and never changes it.
    """
    level, clue_set = Level(level), ClueSet.of(puzzle, solution or ())
    state = clue_set.layout.state_of(puzzle.givens)
    if level not in LONGEST_CHAIN:
        state = deduce_all(clue_set, state, level)
    elif allow_tries:
        state = _argued_solve(clue_set, state, level).state
    else:
        state = _without_tries(clue_set, state, level)
    return clue_set.layout.is_full(state) and all(line.count(state) for line in clue_set.lines)


def easiest(
    puzzle: Puzzle, clue_set: ClueSet, state: State, cell: Cell | None = None
) -> Iterator[Argument]:
    """The arguments of the easiest kind that a board has. With a `cell`, none places another."""
    for found in _kinds(puzzle, clue_set, state, cell):
        any_found = False
        for argument in found:
            if cell is None or not argument.placements or cell in dict(argument.placements):
                any_found = True
                yield argument
        if any_found:
            return


def _kinds(
    puzzle: Puzzle, clue_set: ClueSet, state: State, cell: Cell | None
) -> Iterator[Iterable[Argument]]:
    """Each kind of argument in turn, from the easiest to those that are only a last resort."""

    def failing(technique: Technique) -> list[Try]:
        if cell is None:
            return list(tries(technique, clue_set, state))
        return list(tries_in(cell, technique, clue_set, state))

    def recorded(level: Level) -> list[Try]:
        return _recorded_try(puzzle, clue_set, state, level) if cell is None else []

    for find in _BEFORE_TRIES:
        yield find(clue_set, state)
    short = failing(_SHORT)
    yield _shortest(short, LONGEST_CHAIN[Level.HARD])
    if short:
        yield recorded(Level.HARD)
        yield _shortest(short, LONGEST_CHAIN[Level.EXPERT])
        # In a hard puzzle, a short try of any length is better than an expert technique.
        if _is_hard(puzzle):
            yield _shortest(short, ANY_LENGTH)
    yield subsets.fish(clue_set, state)
    long = failing(_LONG)
    yield _shortest(long, LONGEST_CHAIN[Level.EXPERT])
    if long:
        yield recorded(Level.EXPERT)
    # A puzzle that `is_argued` accepts at its own level never gets this far.
    yield _shortest(short, ANY_LENGTH)
    yield _shortest(long, 2 * LONGEST_CHAIN[Level.EXPERT])
    yield _shortest(long, ANY_LENGTH)
    yield line_orders(clue_set, state)
    yield long[: _TRIES_COMPARED[_LONG]]


def _shortest(attempts: list[Try], longest: int) -> list[Try]:
    """The cheapest of the first few tries that can be argued within this length."""
    if not attempts:
        return []
    found = filter(None, (argued(attempt, longest) for attempt in attempts))
    compared = islice(found, _TRIES_COMPARED[attempts[0].technique])
    return sorted(compared, key=attrgetter("cost"))[:2]


def _recorded_try(puzzle: Puzzle, clue_set: ClueSet, state: State, level: Level) -> list[Try]:
    """The next try of the solve that `is_argued` found, for a board on which all else is stuck.

    The search for a short chain can miss one, so it might succeed on the way from the givens and
    fail on a player's board. But that board has all that the recorded solve had before the first
    try whose cell is still blank, because the earlier tries are placed and the other techniques
    are exhausted. So that try's chain holds here too, and is no longer than it was.
    """
    for attempt in _solve_from_givens(puzzle, level, clue_set.solution).tries:
        if clue_set.layout.is_open(state, attempt.trial[0]):
            fits = not state & ~attempt.state
            return [Try.along(attempt.chain.replay(state))] if fits else []
    return []


class _Solve(NamedTuple):
    state: State
    tries: list[Try]


@lru_cache(maxsize=32)
def _solve_from_givens(puzzle: Puzzle, level: Level, solution: State) -> _Solve:
    layout = ClueSet.of(puzzle).layout
    clue_set = ClueSet(layout, puzzle.clues, solution)
    return _argued_solve(clue_set, layout.state_of(puzzle.givens), level)


@lru_cache(maxsize=32)
def _is_hard(puzzle: Puzzle) -> bool:
    clue_set = ClueSet.of(puzzle)
    state = deduce_all(clue_set, clue_set.layout.state_of(puzzle.givens), Level.HARD)
    return clue_set.layout.is_full(state)


def _argued_solve(clue_set: ClueSet, state: State, level: Level) -> _Solve:
    made, longest = [], LONGEST_CHAIN[level]
    techniques = (_SHORT, _LONG) if level is Level.EXPERT else (_SHORT,)
    while (state := _without_tries(clue_set, state, level)) & clue_set.layout.flags:
        failing = (each for technique in techniques for each in tries(technique, clue_set, state))
        if not (attempt := next(filter(None, (argued(each, longest) for each in failing)), None)):
            break
        made.append(attempt)
        state &= ~attempt.clears
    return _Solve(state, made)


def _without_tries(clue_set: ClueSet, state: State, level: Level) -> State:
    """All that argued steps other than tries can deduce, taking the quickest to find first."""
    finders = [
        FINDERS[Technique.SECOND_TALLEST],
        FINDERS[Technique.POINTING],
        subsets.pairs_and_triples,
        *([subsets.fish] if level is Level.EXPERT else []),
    ]
    while (state := deduce_quickly(clue_set, state, Level.EASY)) & clue_set.layout.flags:
        before = state
        for line in clue_set.lines:
            if line.count(state) <= FEW:
                state = line.narrow(state)
        if state == before:
            state = deduce_quickly(clue_set, state, Level.MEDIUM)
        for find in (cases, *finders):
            if state == before:
                state &= ~union(argument.clears for argument in find(clue_set, state))
        if state == before:
            break
    return state
