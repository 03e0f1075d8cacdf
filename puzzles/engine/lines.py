"""Line orders: the ways to arrange a row or column that fit its candidates and both its clues."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from puzzles.engine.bitsets import bits, set_bits, union
from puzzles.engine.candidates import BROKEN, Layout, Mask, State, forget_with_layouts, layout_cache
from puzzles.engine.line_counting import line_rules
from puzzles.engine.ruleset import ruleset
from puzzles.engine.small_tables import small_table
from puzzles.engine.stages import stages
from puzzles.engine.tables import table

_MOST_NARROWINGS = 1 << 15

_SMALL_TABLE = 2_500
_LARGE_TABLE = 20_000
"""Past this many orders, a line with one clue is narrowed sooner by stages than by its table."""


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
        self.rules = line_rules(layout.rules.clue_kind, layout.rules.parks, self.clues)
        self.sightline = layout.geometry.sightlines[self.slots[0]]  # the cells, from the first clue
        self.table = table(layout.rules, front, back)
        self.unused = self._unused
        if layout.rules.has_plain_lines:
            if self.table.total <= _SMALL_TABLE:
                self.unused = small_table(ruleset(n), front, back).unused
            elif self.table.total > _LARGE_TABLE and not (front and back):
                self.unused = stages(n, front or back, bool(front)).unused
        self.offset = layout.house_field(house, 1)
        self.span = layout.body & (1 << layout.symbols * layout.width) - 1
        self.flags = union(1 << layout.bit(cell, 1) + n for cell in self.cells)
        self.narrowings = _Narrowings(self)

    def view(self, state: State) -> int:
        """The line's own candidates: a field of positions for each height."""
        return state >> self.offset & self.span

    def candidates(self, view: int) -> tuple[int, ...]:
        """Each cell's heights in a view, along the `sightline`, with bit h - 1 for height h."""
        layout = self.layout
        cells, positions_of = [0] * layout.size, set_bits(layout.size)
        for bit in range(layout.symbols):
            for position in positions_of[view >> bit * layout.width & layout.options]:
                cells[position] |= 1 << bit
        return tuple(cells if self.sightline[0] == self.cells[0] else reversed(cells))

    def narrow(self, state: State) -> State:
        """Keep the candidates that some order uses. With no order left the board is `BROKEN`."""
        return state & self.narrowings[state >> self.offset & self.span]

    def count(self, state: State) -> int:
        return _count(self, state >> self.offset & self.span)

    def orders(self, state: State) -> Iterator[tuple[int, ...]]:
        """The orders that fit, each read left to right or top to bottom."""
        for order in bits(self.fitting(self.view(state))):
            heights = [0] * len(self.cells)
            for height, row in enumerate(self.table.holding, 1):
                for position in (p for p, orders in enumerate(row) if orders >> order & 1):
                    heights[position] = height
            yield tuple(heights)

    def fitting(self, view: int) -> int:
        options, width = self.layout.options, self.layout.width
        positions_of = set_bits(self.layout.size)
        alive, dead = (1 << self.table.total) - 1, 0
        for symbol, row in enumerate(self.table.holding, 1):
            positions = view & options
            view >>= width
            if not positions:
                return 0
            kept, lost = positions_of[positions], positions_of[positions ^ options]
            # Work from the shorter list. But it is not enough that one of two parks has a place.
            if len(lost) < len(kept) or (self.rules.parks > 1 and symbol == self.layout.symbols):
                for position in lost:
                    dead |= row[position]
            else:
                allowed = row[kept[0]]
                for position in kept[1:]:
                    allowed |= row[position]
                alive &= allowed
        return alive ^ alive & dead

    def _unused(self, view: int) -> list[int] | None:
        """The bits of a view that no order uses, or None if no order fits."""
        if not (alive := self.fitting(view)):
            return None
        options, width = self.layout.options, self.layout.width
        positions_of = set_bits(self.layout.size)
        field, unused = 0, []
        for row in self.table.holding:
            positions = positions_of[view >> field & options]
            # A symbol's only position is used by every order that fits, so it needs no test.
            for position in positions if len(positions) > 1 else ():
                if not alive & row[position]:
                    unused.append(field + position)
            field += width
        return unused


class _Narrowings(dict[int, Mask]):
    """By a line's view: the mask that narrows it."""

    in_use: ClassVar[list["_Narrowings"]] = []
    misses = 0  # in all lines together. When there have been many, all are emptied

    def __init__(self, line: Line) -> None:
        self.unused, self.start = line.unused, line.layout.start
        self.twins = line.layout.twins[line.offset : line.offset + line.span.bit_length()]

    def __missing__(self, view: int) -> Mask:
        _Narrowings.misses += 1
        if _Narrowings.misses > _MOST_NARROWINGS:
            self.forget_all()
        if not self:
            self.in_use.append(self)
        if (unused := self.unused(view)) is None:
            self[view] = BROKEN
            return BROKEN
        kept, narrowed = self.start, view
        for bit in unused:
            kept ^= self.twins[bit]
            narrowed ^= 1 << bit
        self[narrowed] = self.start  # Once narrowed, the line has nothing more to lose.
        self[view] = kept
        return kept

    @staticmethod
    def forget_all() -> None:
        while _Narrowings.in_use:
            _Narrowings.in_use.pop().clear()
        _Narrowings.misses = 0


forget_with_layouts(_Narrowings.forget_all)


@layout_cache(1 << 14)
def _count(line: Line, view: int) -> int:
    return line.fitting(view).bit_count()


@layout_cache()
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


@layout_cache()
def _from_slot(layout: Layout, slot: int, clue: int) -> Line:
    side, position = divmod(slot, layout.size)
    house = position + (layout.size if side < 2 else 0)
    return line(layout, house, 0, clue) if side % 2 else line(layout, house, clue, 0)


def follow_lines(layout: Layout, lines: Sequence[Line], state: State) -> State:
    """Follow singles and line orders until neither does more, or the board is `BROKEN`."""
    before, state = BROKEN, layout.follow_singles(state)
    while state != before:
        before = state
        for each in lines:
            narrowed = state & each.narrowings[state >> each.offset & each.span]
            # Singles are cheap, and following them at once spares the next lines a narrowing.
            if narrowed != state and not (state := layout.follow_singles(narrowed)):
                return BROKEN
    return state
