"""A whole board's candidates as one integer.

The integer is a run of *fields*, each a choice that must be made exactly once: first one for each
cell (which height?), then one for each house and height (which cell?). A field is n bits for its
options and a flag above them, set until the choice is made. So a candidate has a bit in three
fields, or four with boxes; placing or removing it is one AND; a few additions find every single on
the board at once; and trying something out needs no copy.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from puzzles.engine.geometry import Box, Cell, geometry
from puzzles.engine.puzzle import Grid

State = int
"""The candidates that remain, and the flags of the choices still open."""

Mask = int
"""Some of a state's bits."""

Field = int
"""The position of a field's lowest bit."""

Candidate = tuple[Cell, int]

Notes = tuple[Cell, int]
"""A cell and its candidates, with bit h - 1 for height h."""

BROKEN: State = 0
"""The state of a board that has met a contradiction."""


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@cache
def set_bits(size: int) -> list[tuple[int, ...]]:
    """What `bits` gives for each mask of this many bits, as a table."""
    return [tuple(bits(mask)) for mask in range(1 << size)]


def union(masks: Iterable[int]) -> int:
    total = 0
    for mask in masks:
        total |= mask
    return total


class Layout:
    """Where each candidate's bits are, for one shape of grid. Get one from `layout`."""

    def __init__(self, size: int, box: Box | None) -> None:
        self.size = n = size
        self.box = box
        self.geometry = geometry(size, box)
        self.width = n + 1
        self.options = (1 << n) - 1
        length = (n * n + len(self.geometry.houses) * n) * self.width
        self.start: State = (1 << length) - 1
        self._lowest: Mask = self.start // ((1 << self.width) - 1)
        self.flags: Mask = self._lowest << n
        self.body: Mask = self.start ^ self.flags
        self.cell_fields: Mask = (1 << n * n * self.width) - 1

        # These three are indexed by bit, and agree on all the bits of one candidate.
        self.candidate: list[Candidate] = [(0, 0)] * length
        self.twins: list[Mask] = [0] * length
        self.after_placing: list[Mask] = [0] * length

        homes = {(c, h): [self.bit(c, h)] for c in range(n * n) for h in range(1, n + 1)}
        for index, house in enumerate(self.geometry.houses):
            for position, cell in enumerate(house.cells):
                for height in range(1, n + 1):
                    homes[cell, height].append(self.house_field(index, height) + position)
        for candidate, home in homes.items():
            twins = union(1 << bit for bit in home)
            for bit in home:
                self.candidate[bit], self.twins[bit] = candidate, twins
        for home in homes.values():
            fields = [bit - bit % self.width for bit in home]
            rivals = union(self.twins[f + option] for f in fields for option in range(n))
            closed = union(1 << field + n for field in fields)
            kept = self.start ^ rivals ^ closed | self.twins[home[0]]
            for bit in home:
                self.after_placing[bit] = kept

    def bit(self, cell: Cell, height: int) -> int:
        """A candidate's bit in its cell's field."""
        return cell * self.width + height - 1

    def house_field(self, house: int, height: int) -> Field:
        return ((self.size + house) * self.size + height - 1) * self.width

    def house_of(self, field: Field) -> tuple[int, int] | None:
        """The house and height that a field is about, or None if it is a cell's."""
        house, height = divmod(field // self.width - self.size**2, self.size)
        return (house, height + 1) if house >= 0 else None

    def mask(self, candidates: Iterable[Candidate]) -> Mask:
        return union(self.twins[self.bit(cell, height)] for cell, height in candidates)

    def spread(self, mask: Mask) -> Mask:
        """Every bit of the candidates that have some bit in the mask."""
        total = 0
        mask &= self.body
        while mask:
            twins = self.twins[mask.bit_length() - 1]
            total |= twins
            mask &= ~twins
        return total

    def listed(self, mask: Mask) -> tuple[Candidate, ...]:
        return tuple(self.candidate[bit] for bit in bits(mask & self.cell_fields & self.body))

    def heights(self, state: State, cell: Cell) -> int:
        """A cell's candidates, with bit h - 1 for height h."""
        return state >> cell * self.width & self.options

    def notes(self, state: State, cells: Iterable[Cell]) -> tuple[Notes, ...]:
        """The candidates of the blanks among these cells."""
        return tuple((c, self.heights(state, c)) for c in sorted(cells) if self.is_open(state, c))

    def is_open(self, state: State, cell: Cell) -> bool:
        return bool(state >> cell * self.width + self.size & 1)

    def is_full(self, state: State) -> bool:
        return state != BROKEN and not state & self.flags

    def place(self, state: State, cell: Cell, height: int) -> State:
        return state & self.after_placing[self.bit(cell, height)]

    def state_of(self, grid: Sequence[int]) -> State:
        state = self.start
        for cell, height in enumerate(grid):
            if height:
                state = self.place(state, cell, height)
        return state

    def grid_of(self, state: State) -> Grid:
        return tuple(
            0 if self.is_open(state, cell) else self.heights(state, cell).bit_length()
            for cell in range(self.size**2)
        )

    def exhausted(self, state: State) -> Mask:
        """The flags of the fields with no option left."""
        return self.flags & ~((state & self.body) + self.body)

    def at_most(self, state: State, count: int) -> Mask:
        """The flags of the open fields with no more than `count` options."""
        flags, body, lowest = self.flags, self.body, self._lowest
        rest = state & body
        for _ in range(count):
            rest &= (rest | flags) - lowest  # takes one option from every field
        return state & flags & ~(rest + body)  # a field with any left carries into its flag

    def fields(self, flags: Mask) -> Iterator[Field]:
        return (bit - self.size for bit in bits(flags))

    def follow_singles(self, state: State) -> State:
        """Place naked and hidden singles until none is left, or the board is `BROKEN`."""
        flags, body, lowest = self.flags, self.body, self._lowest
        width, options, after_placing = self.width, self.options, self.after_placing
        while True:
            less_one = (state | flags) - lowest
            if less_one & flags != flags:
                return BROKEN
            singles = state & flags & ((state & less_one & body) + body ^ flags)
            if not singles:
                return state
            while singles:
                field = singles.bit_length() - width
                option = state >> field & options
                if not option:
                    return BROKEN
                state &= after_placing[field + option.bit_length() - 1]
                singles &= state


@cache
def layout(size: int, box: Box | None) -> Layout:
    return Layout(size, box)
