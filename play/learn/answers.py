"""Every right answer to a practice position. It imports no Django, as it runs in a worker."""

from collections.abc import Iterator, Sequence

from puzzles.engine import Position, Step, Technique
from puzzles.engine.bitsets import union
from puzzles.engine.candidates import Mask, State
from puzzles.engine.techniques import FINDERS, Finder
from puzzles.engine.techniques.argument import ClueSet, Use, steps_of
from puzzles.engine.techniques.orders import line_orders
from puzzles.engine.techniques.singles import singles
from puzzles.engine.techniques.tries import ANY_LENGTH, Try, argued

Answer = tuple[Step, ...]
"""One use of the technique, or some uses followed by the single that they leave."""

_SINGLES = (Technique.NAKED_SINGLE, Technique.HIDDEN_SINGLE)
_COUNTS = (Technique.TALLEST_SPOT, Technique.ALREADY_SEEN, Technique.COUNTING)
_HARDER_THAN_COUNTING: tuple[Finder, ...] = (
    FINDERS[Technique.LINE_ORDERS],
    FINDERS[Technique.FEW_ORDERS],
    line_orders,
)
"""The other ways to show that no order of a line uses a candidate. The last is a bare count."""


def answers_to(position: Position) -> tuple[Answer, ...]:
    """The step that a hint would give comes first."""
    clue_set = ClueSet.of(position.puzzle, position.solution)
    state = _state_of(position, clue_set)
    uses = list(_uses(position, clue_set, state))
    direct = [(position.step,), *((argument.step(state, wanted),) for argument, wanted in uses)]
    return (*dict.fromkeys(direct), *_singles_left(clue_set, state, uses))


def _state_of(position: Position, clue_set: ClueSet) -> State:
    ruled_out = [
        (cell, height)
        for cell, marks in enumerate(position.notes)
        for height in range(1, position.puzzle.size + 1)
        if marks and not marks >> height - 1 & 1
    ]
    return clue_set.layout.state_of(position.grid) & ~clue_set.layout.mask(ruled_out)


def _uses(position: Position, clue_set: ClueSet, state: State) -> Iterator[Use]:
    technique = position.step.technique
    if technique in _COUNTS:
        yield from _each_candidate(clue_set, state, _counts(position, state))
    elif technique is Technique.LINE_ORDERS:
        finders = (FINDERS[Technique.COUNTING], *_HARDER_THAN_COUNTING)
        found = (Use(each, each.clears) for find in finders for each in find(clue_set, state))
        yield from _each_candidate(clue_set, state, found)
    elif technique is Technique.LAST_CELLS:
        found = (Use(each, each.clears) for each in FINDERS[technique](clue_set, state))
        yield from _each_candidate(clue_set, state, found)
    elif technique in _SINGLES:
        found = (Use(each, each.clears) for each in singles(clue_set, state))
        yield from (use for use in found if use.argument.technique is technique)
    else:
        for argument in FINDERS[technique](clue_set, state):
            plainer = argued(argument, ANY_LENGTH) if isinstance(argument, Try) else None
            yield Use(plainer or argument, argument.clears)


def _counts(position: Position, state: State) -> Iterator[Use]:
    """Counting, and then all else that one clue rules out.

    Hints count only what is plain at a glance, but a player may count more exactly. That comes to
    the same as trying the line's orders against one clue.
    """
    puzzle, technique = position.puzzle, position.step.technique
    every_clue = ClueSet.of(puzzle)
    layout, within = every_clue.layout, -1
    if technique is Technique.TALLEST_SPOT:
        within = layout.mask((cell, puzzle.size) for cell in range(len(position.grid)))
    lone_clues = [
        ClueSet(layout, tuple(clue if other == slot else 0 for other in range(len(puzzle.clues))))
        for slot, clue in enumerate(puzzle.clues)
        if clue and (technique is not Technique.ALREADY_SEEN or _has_a_building(position, slot))
    ]
    for find in (FINDERS[technique], FINDERS[Technique.COUNTING], *_HARDER_THAN_COUNTING):
        for clue_set in lone_clues:
            yield from (Use(each, each.clears & within) for each in find(clue_set, state))


def _has_a_building(position: Position, slot: int) -> bool:
    return any(position.grid[cell] for cell in position.puzzle.geometry.sightlines[slot])


def _each_candidate(clue_set: ClueSet, state: State, uses: Iterator[Use]) -> Iterator[Use]:
    """One use for each candidate, so that an explanation is about the note that was switched off.

    Where several arguments rule a candidate out, the first is kept.
    """
    layout = clue_set.layout
    for argument, wanted in uses:
        for candidate in layout.listed(state & wanted):
            yield Use(argument, layout.mask([candidate]))
        state &= ~wanted


def _singles_left(clue_set: ClueSet, state: State, uses: Sequence[Use]) -> Iterator[Answer]:
    """A player may enter the height that the technique leaves, without switching notes off."""
    known = {single.placements for single in singles(clue_set, state)}
    after = state & ~union(use.wanted for use in uses if not use.argument.placements)
    for single in singles(clue_set, after):
        if single.placements not in known:
            known.add(single.placements)
            rivals = state & single.premise(after, single.clears, (), 0)
            yield tuple(steps_of([*_clearing(rivals, uses), Use(single, single.clears)], state))


def _clearing(rivals: Mask, uses: Sequence[Use]) -> Iterator[Use]:
    """The uses that rule out the other heights of a single's cell, or its height's other cells."""
    for argument, wanted in uses:
        if rivals & wanted:
            yield Use(argument, rivals & wanted)
            rivals &= ~wanted
