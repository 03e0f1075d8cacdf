"""Line orders: the ways to arrange a row or column that fit its candidates and both its clues."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from puzzles.engine.candidates import BROKEN, Layout, Mask, State, bits, set_bits
from puzzles.engine.stages import stages

_MOST_NARROWINGS = 1 << 16

_LARGE_TABLE = 20_000
"""Past this many orders, a line with one clue is narrowed sooner by stages than by its table."""


class Table(NamedTuple):
    """Every order for a pair of clues. Each set of orders is an integer with a bit an order."""

    total: int
    holding: list[list[int]]  # by height - 1, then position: the orders that put it there


@cache
def table(size: int, front: int | None, back: int | None) -> Table:
    """The orders that show `front` and `back` buildings, where None allows any number.

    The shortest building hides nothing and is seen only from an end at which it stands. So the
    orders are those of the other buildings, with the shortest slipped in at each position.
    """
    if size == 1:
        fits = int(front in (None, 1) and back in (None, 1))
        return Table(fits, [[fits]])
    total, holding = 0, [[0] * size for _ in range(size)]
    if front == 0 or back == 0:
        return Table(total, holding)
    for position in range(size):
        rest = table(
            size - 1,
            front and front - (position == 0),
            back and back - (position == size - 1),
        )
        holding[0][position] = (1 << rest.total) - 1 << total
        for taller, source in zip(holding[1:], rest.holding, strict=True):
            for other, orders in enumerate(source):
                taller[other + (other >= position)] |= orders << total
        total += rest.total
    return Table(total, holding)


class Line:
    """A row or column with at least one clue. Get one from `line`."""

    def __init__(self, layout: Layout, house: int, front: int, back: int) -> None:
        n = layout.size
        self.layout, self.house = layout, house
        self.as_house = layout.geometry.houses[house]
        self.cells = self.as_house.cells
        first = house + 2 * n if house < n else house - n
        self.slots = tuple(slot for slot, clue in ((first, front), (first + n, back)) if clue)
        self.clues = tuple(clue for clue in (front, back) if clue)
        self.sightline = layout.geometry.sightlines[self.slots[0]]  # the cells, from the first clue
        self.table = table(n, front or None, back or None)
        by_stages = not (front and back) and self.table.total > _LARGE_TABLE
        self.unused = stages(n, front or back, bool(front)).unused if by_stages else self._unused
        self.offset = layout.house_field(house, 1)
        self.span = layout.body & (1 << n * layout.width) - 1
        self.flags = (self.span ^ (1 << n * layout.width) - 1) << self.offset

    def view(self, state: State) -> int:
        """The line's own candidates: a field of positions for each height."""
        return state >> self.offset & self.span

    def candidates(self, view: int) -> tuple[int, ...]:
        """Each cell's heights in a view, along the `sightline`, with bit h - 1 for height h."""
        layout = self.layout
        cells, positions_of = [0] * layout.size, set_bits(layout.size)
        for bit in range(layout.size):
            for position in positions_of[view >> bit * layout.width & layout.options]:
                cells[position] |= 1 << bit
        return tuple(cells if self.sightline[0] == self.cells[0] else reversed(cells))

    def narrow(self, state: State) -> State:
        """Keep the candidates that some order uses. With no order left the board is `BROKEN`."""
        return state & _narrowings[self, state >> self.offset & self.span]

    def count(self, state: State) -> int:
        return _count(self, state >> self.offset & self.span)

    def orders(self, state: State) -> Iterator[tuple[int, ...]]:
        """The orders that fit, each read left to right or top to bottom."""
        for order in bits(self.fitting(self.view(state))):
            heights = [0] * len(self.cells)
            for height, row in enumerate(self.table.holding, 1):
                heights[next(p for p, orders in enumerate(row) if orders >> order & 1)] = height
            yield tuple(heights)

    def fitting(self, view: int) -> int:
        options, width = self.layout.options, self.layout.width
        positions_of = set_bits(self.layout.size)
        alive = (1 << self.table.total) - 1
        for row in self.table.holding:
            positions = view & options
            view >>= width
            if positions != options:
                allowed = 0
                for position in positions_of[positions]:
                    allowed |= row[position]
                alive &= allowed
        return alive

    def _unused(self, view: int) -> list[int] | None:
        """The bits of a view that no order uses, or None if no order fits."""
        if not (alive := self.fitting(view)):
            return None
        options, width = self.layout.options, self.layout.width
        positions_of = set_bits(self.layout.size)
        field, unused = 0, []
        for row in self.table.holding:
            for position in positions_of[view >> field & options]:
                if not alive & row[position]:
                    unused.append(field + position)
            field += width
        return unused


class _Narrowings(dict[tuple[Line, int], Mask]):
    """By a line and its view: the mask that narrows it. It is emptied when it grows too large."""

    def __missing__(self, key: tuple[Line, int]) -> Mask:
        if len(self) >= _MOST_NARROWINGS:
            self.clear()
        line, view = key
        if (unused := line.unused(view)) is None:
            self[key] = BROKEN
            return BROKEN
        kept = line.layout.start
        for bit in unused:
            kept ^= line.layout.twins[line.offset + bit]
            view ^= 1 << bit
        self[line, view] = line.layout.start  # Once narrowed, the line has nothing more to lose.
        self[key] = kept
        return kept


_narrowings = _Narrowings()


@lru_cache(maxsize=1 << 14)
def _count(line: Line, view: int) -> int:
    return line.fitting(view).bit_count()


@cache
def line(layout: Layout, house: int, front: int, back: int) -> Line:
    return Line(layout, house, front, back)


def lines_of(layout: Layout, clues: Sequence[int]) -> list[Line]:
    """The rows and columns that have a clue."""
    n = layout.size
    pairs = zip(
        (*clues[2 * n : 3 * n], *clues[:n]), (*clues[3 * n :], *clues[n : 2 * n]), strict=True
    )
    return [line(layout, house, a, b) for house, (a, b) in enumerate(pairs) if a or b]


def one_clue_lines_of(layout: Layout, clues: Sequence[int]) -> list[Line]:
    """A line for each clue, which knows nothing of the clue at its other end."""
    return [_from_slot(layout, slot, clue) for slot, clue in enumerate(clues) if clue]


@cache
def _from_slot(layout: Layout, slot: int, clue: int) -> Line:
    side, position = divmod(slot, layout.size)
    house = position + (layout.size if side < 2 else 0)
    return line(layout, house, 0, clue) if side % 2 else line(layout, house, clue, 0)


def follow_lines(layout: Layout, lines: Sequence[Line], state: State) -> State:
    """Follow singles and line orders until neither does more, or the board is `BROKEN`."""
    while state := layout.follow_singles(state):
        before = state
        for each in lines:
            state &= _narrowings[each, state >> each.offset & each.span]
            if not state:
                return BROKEN
        if state == before:
            break
    return state
