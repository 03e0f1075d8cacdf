"""Every right answer to a practice position. It imports no Django, as it runs in a worker."""

from collections.abc import Iterator, Sequence
from itertools import product

from puzzles.engine import Position, Step, Technique
from puzzles.engine.bitsets import union
from puzzles.engine.candidates import Mask, State, layout
from puzzles.engine.geometry import Slot
from puzzles.engine.techniques import FINDERS, Finder, counting
from puzzles.engine.techniques.argument import ClueSet, Use, steps_of
from puzzles.engine.techniques.orders import line_orders
from puzzles.engine.techniques.singles import singles
from puzzles.engine.techniques.tries import ANY_LENGTH, Try, argued

Answer = tuple[Step, ...]
"""One use of the technique, or some uses followed by the single that they leave."""

_SINGLES = (
    Technique.NAKED_SINGLE,
    Technique.HIDDEN_SINGLE,
    Technique.DIAGONAL_SINGLE,
    Technique.REGION_SINGLE,
)
_FROM_ONE_CLUE = (
    *counting.NAMES,
    Technique.NEXT_BUILDING,
    Technique.SUM_ALLOWS,
    Technique.NO_ROOM_FOR_PARK,
    Technique.WHICH_READING,
)
_HARDER_THAN_COUNTING: tuple[Finder, ...] = (
    FINDERS[Technique.LINE_ORDERS],
    FINDERS[Technique.FEW_ORDERS],
    line_orders,
)
"""The other ways to show that no order of a line uses a candidate. The last is a bare count."""


def answers_to(position: Position) -> tuple[Answer, ...]:
    """The step that a hint would give comes first."""
    clue_set = ClueSet.of(position.puzzle, position.solution)
    state = state_of(position)
    uses = list(_uses(position, clue_set, state))
    direct = [(position.step,), *((argument.step(state, wanted),) for argument, wanted in uses)]
    return (*dict.fromkeys(direct), *_singles_left(clue_set, state, uses))


def state_of(position: Position) -> State:
    rules = position.puzzle.rules
    ruled_out = [
        (cell, symbol)
        for cell, marks in enumerate(position.notes)
        for symbol in rules.symbols
        if marks and not marks >> symbol - 1 & 1
    ]
    return layout(rules).state_of(position.grid) & ~layout(rules).mask(ruled_out)


def _uses(position: Position, clue_set: ClueSet, state: State) -> Iterator[Use]:
    technique = position.step.technique
    if technique in _FROM_ONE_CLUE:
        yield from _each_candidate(clue_set, state, _one_clue_uses(position, state))
    elif technique is Technique.LINE_ORDERS:
        finders = (FINDERS[Technique.COUNTING], *_HARDER_THAN_COUNTING)
        found = (Use(each, each.clears) for find in finders for each in find(clue_set, state))
        yield from _each_candidate(clue_set, state, found)
    elif technique is Technique.LAST_CELLS:
        found = (Use(each, each.clears) for each in FINDERS[technique](clue_set, state))
        yield from _each_candidate(clue_set, state, found)
    elif technique is Technique.LEFTOVERS:  # Pointing is the same, for one line and one region.
        finders = (FINDERS[technique], FINDERS[Technique.POINTING])
        yield from (Use(each, each.clears) for find in finders for each in find(clue_set, state))
    elif technique in _SINGLES:
        found = (Use(each, each.clears) for each in singles(clue_set, state))
        yield from (use for use in found if use.argument.technique is technique)
    else:
        for argument in FINDERS[technique](clue_set, state):
            plainer = argued(argument, ANY_LENGTH) if isinstance(argument, Try) else None
            yield Use(plainer or argument, argument.clears)


def _one_clue_uses(position: Position, state: State) -> Iterator[Use]:
    """The technique, and then all else in its scope that one clue rules out.

    Hints count only what is plain at a glance, but a player may count more exactly. That comes to
    the same as trying the line's orders against one clue.
    """
    puzzle, technique = position.puzzle, position.step.technique
    shape, slots = layout(puzzle.rules), range(len(puzzle.clues))
    lone_clues = [
        (ClueSet(shape, tuple(clue * (other == slot) for other in slots)), scope)
        for slot, clue in enumerate(puzzle.clues)
        if clue and (scope := _scope(position, state, slot))
    ]
    for clue_set, _scope_of_clue in lone_clues:
        yield from (Use(each, each.clears) for each in FINDERS[technique](clue_set, state))
    for find in (FINDERS[Technique(puzzle.rules.clue_kind.counting)], *_HARDER_THAN_COUNTING):
        for clue_set, scope in lone_clues:
            yield from (Use(each, each.clears & scope) for each in find(clue_set, state))


def _scope(position: Position, state: State, slot: Slot) -> Mask:
    """The candidates in a clue's line that the position's technique is about."""
    rules = position.puzzle.rules
    shape, cells = layout(rules), rules.geometry.sightlines[slot]
    symbols: Sequence[int] = rules.symbols
    match position.step.technique:
        case Technique.TALLEST_SPOT:
            symbols = [rules.tallest]
        case Technique.PARK_SPOT | Technique.NO_ROOM_FOR_PARK:
            symbols = [rules.park]
        case Technique.NEXT_BUILDING:
            cells = tuple(c for c in cells if shape.heights(state, c).bit_count() > 1)[:1]
        case Technique.ALREADY_SEEN if not any(position.grid[cell] for cell in cells):
            cells = ()
    return shape.mask(product(cells, symbols))


def _each_candidate(clue_set: ClueSet, state: State, uses: Iterator[Use]) -> Iterator[Use]:
    """One use for each candidate, so that an explanation is about the note that was switched off.

    Where several arguments rule a candidate out, the first is kept.
    """
    shape = clue_set.layout
    for argument, wanted in uses:
        for candidate in shape.listed(state & wanted):
            yield Use(argument, shape.mask([candidate]))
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
