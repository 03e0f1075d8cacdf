"""Techniques in which a few heights take up all of a few places: pairs, triples, fish, pointing.

Pairs, triples and fish are one argument. Among fields that compete for the same options, if k of
them have only k options between them, the other fields lose those options. Over a house's cells
that is a naked subset, over its heights a hidden one, and over one height's rows a fish.
"""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from puzzles.engine.candidates import Field, Layout, Mask, State, bits, union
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
    """The subsets of up to `largest` cells, in every house but those that it is `skipping`."""
    layout = clue_set.layout
    for technique, size, groups in (
        (Technique.NAKED_PAIR, 2, _cells_of_houses(layout)),
        (Technique.HIDDEN_PAIR, 2, _heights_of_houses(layout)),
        (Technique.NAKED_TRIPLE, 3, _cells_of_houses(layout)),
        (Technique.HIDDEN_TRIPLE, 3, _heights_of_houses(layout)),
    ):
        kept = [group for house, group in enumerate(groups) if house not in skipping]
        if kept and size <= largest:
            yield from _subsets(technique, size, layout, kept, state)


def away_from_clues(largest: int, clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    """The subsets of up to `largest` cells in the houses that have no clue."""
    return pairs_and_triples(clue_set, state, largest, {line.house for line in clue_set.lines})


def fish(clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    layout = clue_set.layout
    for size in (2, 3):  # X-wing, then swordfish
        yield from _subsets(Technique.FISH, size, layout, _lines_of_heights(layout), state)


def pointing(clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    layout = clue_set.layout
    for field, by_places in _crossings(layout).items():
        pattern = by_places.get(state >> field & layout.options)
        if pattern and state & pattern.clears:
            yield pattern


def _subsets(
    technique: Technique, size: int, layout: Layout, groups: list[FieldGroup], state: State
) -> Iterator[Pattern]:
    narrow = layout.at_most(state, size) ^ layout.at_most(state, 1)
    for group in groups:
        # If a subset leaves only one other field open, that field is a single, which is easier.
        if (narrow & group.flags).bit_count() < size or (
            state & group.flags
        ).bit_count() < size + 2:
            continue
        options = {
            field: left
            for field in group.fields
            if 1 < (left := state >> field & layout.options).bit_count() <= size
        }
        for chosen in combinations(options, size):
            taken = 0
            for field in chosen:
                taken |= options[field]
            if taken.bit_count() == size:
                others = union(taken << field for field in group.fields if field not in chosen)
                if state & others:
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


@cache
def _cells_of_houses(layout: Layout) -> list[FieldGroup]:
    return [
        _field_group(layout, [layout.bit(cell, 1) for cell in house.cells], house)
        for house in layout.geometry.houses
    ]


@cache
def _heights_of_houses(layout: Layout) -> list[FieldGroup]:
    heights = range(1, layout.size + 1)
    return [
        _field_group(layout, [layout.house_field(index, height) for height in heights], house)
        for index, house in enumerate(layout.geometry.houses)
    ]


@cache
def _lines_of_heights(layout: Layout) -> list[FieldGroup]:
    n = layout.size
    return [
        _field_group(layout, [layout.house_field(index, height) for index in lines], None)
        for height in range(1, n + 1)
        for lines in (range(n), range(n, 2 * n))
    ]


@cache
def _crossings(layout: Layout) -> dict[Field, dict[int, Pattern]]:
    """Pointing, by the field of a house and height, and then by the places left in that field.

    If one house can hold a height only in the shared cells, the height is in one of them. That is
    the other house's one building of that height too, so the rest of the other house loses it.
    """
    found: dict[Field, dict[int, Pattern]] = {}
    for (index, source), (_, target) in permutations(enumerate(layout.geometry.houses), 2):
        shared = tuple(cell for cell in source.cells if cell in target.cells)
        if len(shared) < 2:
            continue
        crossing = union(1 << source.cells.index(cell) for cell in shared)
        # A height with only one place is left out, because that is a hidden single.
        places = [m for m in range(crossing + 1) if m | crossing == crossing and m.bit_count() > 1]
        for height in range(1, layout.size + 1):
            removals = tuple((cell, height) for cell in target.cells if cell not in shared)
            outline = Step(
                Technique.POINTING, (), shared, (), removals, (source, target), (height,)
            )
            absent = layout.mask((cell, height) for cell in source.cells if cell not in shared)
            by_places = found.setdefault(layout.house_field(index, height), {})
            by_places |= dict.fromkeys(places, Pattern(layout, outline, absent))
    return found
