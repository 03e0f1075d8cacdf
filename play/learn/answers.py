"""Every right answer to a practice position. It imports no Django, as it runs in a worker."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from puzzles.engine import Position, Puzzle, Step, Technique
from puzzles.engine.techniques import FINDERS
from puzzles.engine.techniques.argument import ClueSet

Answer = tuple[Step, ...]
"""One use of the technique, or some uses followed by the single that they leave."""

_SINGLES = (Technique.NAKED_SINGLE, Technique.HIDDEN_SINGLE)


def answers_to(position: Position) -> tuple[Answer, ...]:
    """The step that a hint would give comes first."""
    uses = list(dict.fromkeys([position.step, *_uses(position)]))
    return (*((step,) for step in uses), *_singles_left(position, uses))


def _uses(position: Position) -> Iterator[Step]:
    """A step may carry another technique's name, as when a line's orders happen to be few."""
    technique = position.step.technique
    if technique in _SINGLES:
        yield from (step for step in _singles(position) if step.technique is technique)
        return
    yield from _find(technique, position, position.puzzle)
    # Hints use these two only where the count is plain at a glance, but a player may count more
    # exactly. That comes to the same as trying the line's orders against one clue.
    if technique is Technique.TALLEST_SPOT:
        for step in _orders_by_one_clue(position):
            if tallest := tuple(each for each in step.removals if each[1] == position.puzzle.size):
                yield replace(step, removals=tallest, trimmed=tallest != step.removals)
    elif technique is Technique.ALREADY_SEEN:
        for step in _orders_by_one_clue(position):
            if any(position.grid[cell] for cell in step.cells):
                yield step


def _orders_by_one_clue(position: Position) -> Iterator[Step]:
    clues = position.puzzle.clues
    for slot, clue in enumerate(clues):
        if clue:
            alone = tuple(clue if other == slot else 0 for other in range(len(clues)))
            yield from _find(Technique.LINE_ORDERS, position, replace(position.puzzle, clues=alone))


def _singles_left(position: Position, uses: Sequence[Step]) -> Iterator[Answer]:
    """A player may enter the height that the technique leaves, without switching notes off."""
    known = {step.placements for step in _singles(position)}
    for single in _singles(position, after=uses):
        if single.placements not in known:
            known.add(single.placements)
            yield (*_needed_for(single, uses), single)


def _needed_for(single: Step, uses: Sequence[Step]) -> Iterator[Step]:
    """The uses that rule out the other heights of a single's cell, or its height's other cells."""
    ((cell, height),) = single.placements
    if single.technique is Technique.HIDDEN_SINGLE:
        rivals = {(other, height) for other in single.houses[0].cells}
    else:
        rivals = {each for step in uses for each in step.removals if each[0] == cell}
    for step in uses:
        if rivals.intersection(step.removals):
            rivals.difference_update(step.removals)
            yield step


def _singles(position: Position, after: Sequence[Step] = ()) -> list[Step]:
    """The engine finds naked and hidden singles together."""
    return _find(Technique.NAKED_SINGLE, position, position.puzzle, after)


def _find(
    technique: Technique, position: Position, puzzle: Puzzle, after: Sequence[Step] = ()
) -> list[Step]:
    """What a technique finds with this puzzle's clues, once the steps `after` have been taken."""
    clue_set = ClueSet.of(puzzle, position.solution)
    ruled_out = [each for step in after for each in step.removals]
    ruled_out += [
        (cell, height)
        for cell, marks in enumerate(position.notes)
        for height in range(1, puzzle.size + 1)
        if marks and not marks >> height - 1 & 1
    ]
    state = clue_set.layout.state_of(position.grid) & ~clue_set.layout.mask(ruled_out)
    return [found.step(state, found.clears) for found in FINDERS[technique](clue_set, state)]
