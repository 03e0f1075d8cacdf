"""Techniques that use the places where boxes, regions and diagonals cross other houses."""

from collections.abc import Iterator
from itertools import permutations

from puzzles.engine.bitsets import bits, union
from puzzles.engine.candidates import Field, Layout, State, layout_cache
from puzzles.engine.geometry import Cell, House
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import ClueSet, Pattern, matching

_MOST_CELLS = 3
"""The most places in a crossfire, and the most cells left over on each side."""


def pointing(clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    layout = clue_set.layout
    for field, by_places in _pointers(layout).items():
        pattern = by_places.get(state >> field & layout.options)
        if pattern and state & pattern.clears:
            yield pattern


def crossfire(clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    """A height has two or three places in a house, and some other cell shares a house with each.

    The height stands in one of those places. Whichever it is, the other cell cannot have it too.
    """
    layout = clue_set.layout
    if not (layout.rules.diagonals or layout.rules.regions):
        return
    narrow = layout.undecided(state, _MOST_CELLS) & ~layout.cell_fields
    for field in layout.fields(narrow):
        places = state & layout.options << field
        spared = union(layout.after_placing[bit] for bit in bits(places))
        if (removals := layout.listed(state & ~spared)) and (about := layout.house_of(field)):
            cells = tuple(layout.candidate[bit][0] for bit in bits(places))
            house = layout.geometry.houses[about[0]]
            outline = Step(Technique.CROSSFIRE, (), cells, (), removals, (house,), (about[1],))
            yield Pattern(layout, outline, layout.options << field ^ places)


def leftovers(clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    return matching(_leftovers(clue_set.layout), state)


@layout_cache()
def _pointers(layout: Layout) -> dict[Field, dict[int, Pattern]]:
    """Pointing, by the field of a house and height, and then by the places left in that field.

    If one house can hold a height only in the shared cells, the height is in one of them. That is
    the other house's one building of that height too, so the rest of the other house loses it.
    The same goes for two parks, since both of them are then in the shared cells.
    """
    found: dict[Field, dict[int, Pattern]] = {}
    for (index, source), (_, target) in permutations(enumerate(layout.geometry.houses), 2):
        shared = tuple(cell for cell in source.cells if cell in target.cells)
        if len(shared) < 2:
            continue
        crossing = union(1 << source.cells.index(cell) for cell in shared)
        # A height with only one place is left out, because that is a hidden single.
        places = [m for m in range(crossing + 1) if m | crossing == crossing and m.bit_count() > 1]
        for height in layout.rules.symbols:
            removals = tuple((cell, height) for cell in target.cells if cell not in shared)
            outline = Step(
                Technique.POINTING, (), shared, (), removals, (source, target), (height,)
            )
            absent = layout.mask((cell, height) for cell in source.cells if cell not in shared)
            by_places = found.setdefault(layout.house_field(index, height), {})
            by_places |= dict.fromkeys(places, Pattern(layout, outline, absent))
    return found


@layout_cache()
def _leftovers(layout: Layout) -> list[Pattern]:
    """Some lines along an edge of the grid cover nearly the same cells as that many regions.

    The lines and the regions hold the same symbols. Take away the cells that they share, and the
    cells left over in the lines hold the same symbols as those left over in the regions. So a
    symbol that one of those two groups cannot hold leaves the other. A step's `cells` are the
    group that cannot, and then the group that loses it.
    """
    n, houses, found = layout.size, layout.geometry.houses, []
    for lines in (houses[:n], houses[n : 2 * n]) if layout.rules.regions else ():
        for cut in range(2, n - 1):
            band = min(lines[:cut], lines[cut:], key=len)
            for source, target in permutations(_left_over(band, houses[2 * n : 3 * n])):
                for symbol in layout.rules.symbols if 0 < len(source) <= _MOST_CELLS else ():
                    removals = tuple((cell, symbol) for cell in target)
                    outline = Step(
                        Technique.LEFTOVERS, (), source + target, (), removals, band, (symbol,)
                    )
                    found.append(Pattern(layout, outline, layout.mask((c, symbol) for c in source)))
    return found


def _left_over(band: tuple[House, ...], regions: tuple[House, ...]) -> list[tuple[Cell, ...]]:
    """The cells of only the band, and of only the regions that lie mostly in it, if they match."""
    inside = {cell for line in band for cell in line.cells}
    leads = {r: 2 * len(inside.intersection(r.cells)) - len(r.cells) for r in regions}
    covered = {cell for region, lead in leads.items() if lead > 0 for cell in region.cells}
    if len(covered) != len(inside) or 0 in leads.values():
        return [(), ()]
    return [tuple(sorted(inside - covered)), tuple(sorted(covered - inside))]
