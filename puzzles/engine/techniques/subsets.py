"""Techniques in which a few heights take up all of a few places: pairs, triples and fish.

Pairs, triples and fish are one argument. Among fields that compete for the same options, if k of
them have only k options between them, the other fields lose those options. Over a house's cells
that is a naked subset, over its heights a hidden one, and over one height's rows a fish.
"""

from collections.abc import Collection, Iterator
from itertools import combinations
from math import inf
from typing import NamedTuple

from puzzles.engine.bitsets import bits, union
from puzzles.engine.candidates import Field, Layout, Mask, State, layout_cache
from puzzles.engine.geometry import House
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import ClueSet, Pattern


class FieldGroup(NamedTuple):
    """Fields that must each take a different option."""

    fields: tuple[Field, ...]
    flags: Mask
    house: House | None  # None for a fish, which spans several


def naked(technique: Technique, size: int, clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    return _subsets(technique, size, clue_set.layout, _cells_of_houses(clue_set.layout), state)


def hidden(technique: Technique, size: int, clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    return _subsets(technique, size, clue_set.layout, _heights_of_houses(clue_set.layout), state)


def pairs_and_triples(
    clue_set: ClueSet, state: State, largest: int = 3, skipping: Collection[int] = ()
) -> Iterator[Pattern]:
    """The subsets of up to `largest` cells, in every house but those that it is `skipping`.

    A naked subset leaves a hidden one in the rest of its house, and the other way round. Both rule
    out the same candidates, so this looks only for the smaller. Two parks spoil that likeness.
    """
    layout = clue_set.layout
    cells, heights = _cells_of_houses(layout), _heights_of_houses(layout)
    blanks = {
        house: inf if layout.rules.parks > 1 else (state & group.flags).bit_count()
        for house, group in enumerate(cells)
        if house not in skipping
    }
    for technique, size, groups, fewest_blanks in (
        (Technique.NAKED_PAIR, 2, cells, 4),
        (Technique.HIDDEN_PAIR, 2, heights, 5),
        (Technique.NAKED_TRIPLE, 3, cells, 6),
        (Technique.HIDDEN_TRIPLE, 3, heights, 7),
    ):
        kept = [groups[house] for house, count in blanks.items() if count >= fewest_blanks]
        if not kept or size > largest:
            return
        yield from _subsets(technique, size, layout, kept, state)


def away_from_clues(largest: int, clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    """The subsets of up to `largest` cells in the houses that have no clue."""
    return pairs_and_triples(clue_set, state, largest, {line.house for line in clue_set.lines})


def fish(clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    layout = clue_set.layout
    for size in (2, 3):  # X-wing, then swordfish
        yield from _subsets(Technique.FISH, size, layout, _lines_of_heights(layout), state)


def _subsets(
    technique: Technique, size: int, layout: Layout, groups: list[FieldGroup], state: State
) -> Iterator[Pattern]:
    narrow = layout.undecided(state, size)
    # If a subset leaves only one other field open, that field is a single, which is easier. Two
    # parks have no open field to count, though.
    fewest_open = size if layout.rules.parks > 1 else size + 2
    for group in groups:
        flags = narrow & group.flags
        if flags.bit_count() < size or (state & group.flags).bit_count() < fewest_open:
            continue
        options = {field: state >> field & layout.options for field in layout.fields(flags)}
        for chosen in combinations(options, size):
            taken = 0
            for field in chosen:
                taken |= options[field]
            if taken.bit_count() == size:
                others = union(taken << field for field in group.fields if field not in chosen)
                # Two parks do not compete for a house, so no subset of cells may rest on a park.
                on_two_parks = layout.rules.parks > 1 and taken >> layout.rules.tallest & 1
                if state & others and not (on_two_parks and not layout.house_of(chosen[0])):
                    yield _subset(technique, layout, group, chosen, taken, others)


def _subset(
    technique: Technique,
    layout: Layout,
    group: FieldGroup,
    chosen: tuple[Field, ...],
    taken: int,
    others: Mask,
) -> Pattern:
    inside = [layout.candidate[field + option] for field in chosen for option in bits(taken)]
    lines = (layout.geometry.houses[about[0]] for f in chosen if (about := layout.house_of(f)))
    outline = Step(
        technique,
        cells=tuple(sorted({cell for cell, _ in inside})),
        removals=layout.listed(layout.spread(others)),
        houses=(group.house,) if group.house else tuple(lines),
        heights=tuple(sorted({height for _, height in inside})),
    )
    return Pattern(layout, outline, union((layout.options ^ taken) << field for field in chosen))


def _field_group(layout: Layout, fields: list[Field], house: House | None) -> FieldGroup:
    return FieldGroup(tuple(fields), union(1 << field + layout.size for field in fields), house)


@layout_cache()
def _cells_of_houses(layout: Layout) -> list[FieldGroup]:
    return [
        _field_group(layout, [layout.bit(cell, 1) for cell in house.cells], house)
        for house in layout.geometry.houses
    ]


@layout_cache()
def _heights_of_houses(layout: Layout) -> list[FieldGroup]:
    heights = layout.rules.symbols
    return [
        _field_group(layout, [layout.house_field(index, height) for height in heights], house)
        for index, house in enumerate(layout.geometry.houses)
    ]


@layout_cache()
def _lines_of_heights(layout: Layout) -> list[FieldGroup]:
    n = layout.size
    return [
        _field_group(layout, [layout.house_field(index, height) for index in lines], None)
        for height in layout.rules.symbols
        for lines in (range(n), range(n, 2 * n))
    ]
