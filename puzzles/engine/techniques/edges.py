"""Techniques that follow from a clue's number alone, or from the two tallest heights."""

from collections.abc import Iterator
from functools import cache

from puzzles.engine.candidates import Layout, State, union
from puzzles.engine.geometry import Slot
from puzzles.engine.puzzle import Level
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import ClueSet, Pattern, matching

EDGE_TECHNIQUES = (
    Technique.CLUE_OF_1,
    Technique.CLUE_OF_N,
    Technique.FACING_CLUES,
    Technique.TOO_CLOSE,
    Technique.SECOND_TALLEST,
)


def from_edge(technique: Technique, clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    if not clue_set.patterns:
        layout, clues = clue_set.layout, clue_set.clues
        clue_set.patterns = {each: [] for each in EDGE_TECHNIQUES}
        for slot, clue in enumerate(clues):
            if clue and layout.rules.has_plain_lines:
                faced = clue + clues[layout.geometry.facing(slot)] == layout.size + 1
                for pattern in _patterns(layout, slot, clue, faced):
                    clue_set.patterns[pattern.technique].append(pattern)
    return matching(clue_set.patterns[technique], state)


def from_clues_alone(clue_set: ClueSet) -> State:
    """An empty board after the easy techniques here, which need to know nothing but the clues."""
    layout, clues = clue_set.layout, clue_set.clues
    state, facing = layout.start, layout.geometry.facing
    for slot, clue in enumerate(clues):
        if clue and layout.rules.has_plain_lines:
            state &= _left_by(layout, slot, clue, clue + clues[facing(slot)] == layout.size + 1)
    return state


@cache
def _left_by(layout: Layout, slot: Slot, clue: int, faced: bool) -> State:
    patterns = _patterns(layout, slot, clue, faced)
    return layout.start ^ union(p.clears for p in patterns if p.technique.level is Level.EASY)


@cache
def _patterns(layout: Layout, slot: Slot, clue: int, faced: bool) -> list[Pattern]:
    """What one clue can deduce. It is `faced` if it and the opposite clue add up to n + 1."""
    n, line = layout.size, layout.geometry.sightlines[slot]
    if clue == 1:
        # The nearest building is always seen, and so is the tallest. If only one is seen, they
        # must be the same building.
        return [Pattern(layout, Step(Technique.CLUE_OF_1, (slot,), line[:1], ((line[0], n),)))]
    if clue == n:
        # Every building is seen, so each is taller than the one before it. Only one order of the
        # heights does that.
        rising = tuple((cell, depth + 1) for depth, cell in enumerate(line))
        return [Pattern(layout, Step(Technique.CLUE_OF_N, (slot,), line, rising))]

    # With height h at some depth, the clue sees at most the `depth` buildings in front, h itself,
    # and the n - h taller ones. If that total falls short of the clue, h is too tall for that cell.
    too_tall = tuple(
        (cell, height)
        for depth, cell in enumerate(line)
        for height in range(n - clue + 2 + depth, n + 1)
    )
    found = [Pattern(layout, Step(Technique.TOO_CLOSE, (slot,), line[: clue - 1], (), too_tall))]
    if faced and slot < (facing := layout.geometry.facing(slot)):
        # Only the tallest is seen from both ends. So two clues that add up to n + 1 see every
        # building between them, and nothing in front of the tallest is hidden. It therefore stands
        # exactly as many cells in as the clue says.
        tallest = ((line[clue - 1], n),)
        found.append(Pattern(layout, Step(Technique.FACING_CLUES, (slot, facing), line, tallest)))
    if clue == 2:
        found += _second_tallest(layout, slot)
    return found


def _second_tallest(layout: Layout, slot: Slot) -> Iterator[Pattern]:
    """A clue of 2 sees its nearest building and the tallest, and no other.

    Only the tallest can hide n - 1, so n - 1 is either the nearest or behind the tallest. It
    cannot take a later cell unless the tallest fits between the nearest cell and that one. And the
    tallest cannot take a cell that leaves n - 1 neither the nearest cell nor one behind it.
    """
    n, line = layout.size, layout.geometry.sightlines[slot]
    for depth in range(1, n):
        for height, other, room in (
            (n - 1, n, line[1:depth]),
            (n, n - 1, line[:1] + line[depth + 1 :]),
        ):
            outline = Step(Technique.SECOND_TALLEST, (slot,), line, (), ((line[depth], height),))
            yield Pattern(layout, outline, layout.mask((cell, other) for cell in room))
