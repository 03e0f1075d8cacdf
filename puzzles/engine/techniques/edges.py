"""Techniques that follow from a clue's number alone, or from the two tallest heights."""

from collections.abc import Iterator
from dataclasses import replace

from puzzles.engine.bitsets import union
from puzzles.engine.candidates import Layout, State, layout_cache
from puzzles.engine.geometry import Slot
from puzzles.engine.puzzle import Level
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import ClueSet, Pattern, matching

EDGE_TECHNIQUES = (
    Technique.CLUE_OF_1,
    Technique.CLUE_OF_N,
    Technique.FACING_CLUES,
    Technique.TOO_CLOSE,
    Technique.NO_ROOM_FOR_PARK,
    Technique.WHICH_READING,
    Technique.SECOND_TALLEST,
)


def from_edge(technique: Technique, clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    if not clue_set.patterns:
        layout, clues = clue_set.layout, clue_set.clues
        clue_set.patterns = {each: [] for each in EDGE_TECHNIQUES}
        for slot, clue in enumerate(clues):
            if clue:
                faced = clue + clues[layout.geometry.facing(slot)] == layout.size + 1
                for pattern in _patterns(layout, slot, clue, faced):
                    clue_set.patterns[pattern.technique].append(pattern)
    return matching(clue_set.patterns[technique], state)


def from_clues_alone(clue_set: ClueSet) -> State:
    """An empty board after the easy techniques here that need to know nothing but the clues."""
    layout, clues = clue_set.layout, clue_set.clues
    state, facing = layout.start, layout.geometry.facing
    for slot, clue in enumerate(clues):
        if clue:
            state &= _left_by(layout, slot, clue, clue + clues[facing(slot)] == layout.size + 1)
    return state


@layout_cache()
def demands(layout: Layout, slot: Slot, clue: int) -> list[Pattern]:
    """What a kind of clue demands when a tall building is close to it, used in both directions.

    If the building stands there, all that it forbids is ruled out. If what it needs is gone, the
    building is ruled out. A step's first cell and its height are the building's.
    """
    rules, line, found = layout.rules, layout.geometry.sightlines[slot], []
    for (depth, height), forbids, needs in rules.clue_kind.demands(
        clue, rules.tallest, rules.parks
    ):
        technique, building = Technique(str(rules.clue_kind.demanding)), (line[depth], height)
        outline = Step(technique, (slot,), (line[depth],), (), (building,), heights=(height,))
        found.append(Pattern(layout, outline, layout.mask((line[d], s) for d, s in needs)))
        if forbids:
            outline = replace(outline, removals=tuple((line[d], s) for d, s in forbids))
            found.append(Pattern(layout, outline, layout.rivals([building])))
    return found


@layout_cache()
def _left_by(layout: Layout, slot: Slot, clue: int, faced: bool) -> State:
    easy = (p for p in _patterns(layout, slot, clue, faced) if p.technique.level is Level.EASY)
    return layout.start ^ union(p.clears for p in easy if not p.absent)


@layout_cache()
def _patterns(layout: Layout, slot: Slot, clue: int, faced: bool) -> list[Pattern]:
    """What one clue can deduce. It is `faced` if it and the opposite clue add up to n + 1."""
    counted = _of_a_count(layout, slot, clue, faced) if layout.rules.counts_buildings else []
    return counted + demands(layout, slot, clue)


def _of_a_count(layout: Layout, slot: Slot, clue: int, faced: bool) -> list[Pattern]:
    n, parks, line = layout.rules.tallest, layout.rules.parks, layout.geometry.sightlines[slot]
    if clue == 1:
        # The nearest building is always seen, and so is the tallest. If only one is seen, they
        # must be the same building. Only parks can lie in front of it.
        if not parks:
            return [Pattern(layout, Step(Technique.CLUE_OF_1, (slot,), line[:1], ((line[0], n),)))]
        wrong = (*((line[0], h) for h in range(1, n)), *((c, n) for c in line[parks + 1 :]))
        return [Pattern(layout, Step(Technique.CLUE_OF_1, (slot,), line[: parks + 1], (), wrong))]
    if clue == n:
        # Every building is seen, so each is taller than the one before it. Only one order of the
        # heights does that. Each park in front of a building moves it one cell further back.
        if not parks:
            rising = tuple((cell, depth + 1) for depth, cell in enumerate(line))
            return [Pattern(layout, Step(Technique.CLUE_OF_N, (slot,), line, rising))]
        wrong = tuple(
            (cell, height)
            for height in range(1, n + 1)
            for cell in line[: height - 1] + line[height + parks :]
        )
        return [Pattern(layout, Step(Technique.CLUE_OF_N, (slot,), line, (), wrong))]

    # With height h at some depth, the clue sees at most the `depth` buildings in front, h itself,
    # and the n - h taller ones. If that total falls short of the clue, h is too tall for that cell.
    too_tall = tuple(
        (cell, height)
        for depth, cell in enumerate(line)
        for height in range(n - clue + 2 + depth, n + 1)
    )
    found = [Pattern(layout, Step(Technique.TOO_CLOSE, (slot,), line[: clue - 1], (), too_tall))]
    if faced and not parks and slot < (facing := layout.geometry.facing(slot)):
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

    Parks can move the nearest building back, so the cells that it may be in are left alone.
    """
    n, line = layout.rules.tallest, layout.geometry.sightlines[slot]
    nearest = layout.rules.parks + 1
    for depth in range(nearest, len(line)):
        for height, other, room in (
            (n - 1, n, line[1:depth]),
            (n, n - 1, line[:nearest] + line[depth + 1 :]),
        ):
            outline = Step(Technique.SECOND_TALLEST, (slot,), line, (), ((line[depth], height),))
            yield Pattern(layout, outline, layout.mask((cell, other) for cell in room))
