"""A whole board's candidates as one integer.

The integer is a run of *fields*, each a choice that must be made exactly once: first one for each
cell (which height?), then one for each house and height (which cell?). A field is n bits for its
options and a flag above them, set until the choice is made. So a candidate has a bit in three
fields, or four with boxes; placing or removing it is one AND; a few additions find every single on
the board at once; and trying something out needs no copy.

Two parks in a house are not one choice. Their field lists where a park may lie, but it is never
open, and placing a park takes nothing from it. A house whose heights are all placed has its parks.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar, cast

from puzzles.engine.bitsets import bits, union
from puzzles.engine.geometry import Cell
from puzzles.engine.puzzle import Grid
from puzzles.engine.ruleset import Ruleset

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


class Layout:
    """Where each candidate's bits are, for one ruleset. Get one from `layout`."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.size = n = rules.size
        self.box = rules.box
        self.geometry = rules.geometry
        self.symbols = len(rules.symbols)
        self.width = n + 1
        self.options = (1 << n) - 1
        length = (n * n + len(self.geometry.houses) * self.symbols) * self.width
        every_bit = (1 << length) - 1
        self._lowest: Mask = every_bit // ((1 << self.width) - 1)
        self.flags: Mask = self._lowest << n
        self.body: Mask = every_bit ^ self.flags
        self.cell_fields: Mask = (1 << n * n * self.width) - 1

        # These three are indexed by bit, and agree on all the bits of one candidate.
        self.candidate: list[Candidate] = [(0, 0)] * length
        self.twins: list[Mask] = [0] * length
        self.after_placing: list[Mask] = [0] * length

        homes = {(c, h): [self.bit(c, h)] for c in range(n * n) for h in rules.symbols}
        for index, house in enumerate(self.geometry.houses):
            for position, cell in enumerate(house.cells):
                for height in rules.symbols:
                    homes[cell, height].append(self.house_field(index, height) + position)
        for candidate, home in homes.items():
            twins = union(1 << bit for bit in home)
            for bit in home:
                self.candidate[bit], self.twins[bit] = candidate, twins
        choices = {
            (cell, symbol): [
                bit - bit % self.width
                for bit in (home if rules.times_in_a_house(symbol) == 1 else home[:1])
            ]
            for (cell, symbol), home in homes.items()
        }
        open_fields = {field for fields in choices.values() for field in fields}
        self.start: State = union(self.twins[home[0]] for home in homes.values())
        self.start |= union(1 << field + n for field in open_fields)
        for candidate, home in homes.items():
            fields = choices[candidate]
            rivals = union(self.twins[f + option] for f in fields for option in range(n))
            closed = union(1 << field + n for field in fields)
            kept = self.start ^ rivals ^ closed | self.twins[home[0]]
            for bit in home:
                self.after_placing[bit] = kept

    def bit(self, cell: Cell, height: int) -> int:
        """A candidate's bit in its cell's field."""
        return cell * self.width + height - 1

    def house_field(self, house: int, height: int) -> Field:
        return (self.size**2 + house * self.symbols + height - 1) * self.width

    def house_of(self, field: Field) -> tuple[int, int] | None:
        """The house and height that a field is about, or None if it is a cell's."""
        house, height = divmod(field // self.width - self.size**2, self.symbols)
        return (house, height + 1) if house >= 0 else None

    def mask(self, candidates: Iterable[Candidate]) -> Mask:
        return union(self.twins[self.bit(cell, height)] for cell, height in candidates)

    def rivals(self, candidates: Iterable[Candidate]) -> Mask:
        """The other symbols of these candidates' cells."""
        symbols = self.rules.symbols
        return self.mask((cell, s) for cell, symbol in candidates for s in symbols if s != symbol)

    def spread(self, mask: Mask) -> Mask:
        """Every bit of the candidates that have some bit in the mask."""
        total = 0
        mask &= self.body & self.start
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

    def undecided(self, state: State, count: int) -> Mask:
        """The flags of the fields that have from two to `count` options."""
        flags, body, lowest = self.flags, self.body, self._lowest
        rest = state & body & (state | flags) - lowest
        several = state & flags & rest + body
        for _ in range(count - 1):
            rest &= (rest | flags) - lowest
        return several ^ several & rest + body

    def fields(self, flags: Mask) -> list[Field]:
        """The fields that have these flags, lowest first."""
        found = []
        while flags:
            flag = flags.bit_length() - 1  # far quicker to find than the lowest
            found.append(flag - self.size)
            flags ^= 1 << flag
        return found[::-1]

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


_MOST_LAYOUTS = 32
_layouts: dict[Ruleset, Layout] = {}
_forgetters: list[Callable[[], None]] = [_layouts.clear]
_Function = TypeVar("_Function", bound=Callable[..., object])


def layout(rules: Ruleset) -> Layout:
    """Regions are new for each puzzle, so there is no end of layouts.

    A cache whose keys or values refer to one would keep it alive, with all its tables. So when
    there are too many, every such cache is emptied at once.
    """
    if (found := _layouts.get(rules)) is None:
        if len(_layouts) >= _MOST_LAYOUTS:
            forget_layouts()
        found = _layouts[rules] = Layout(rules)
    return found


def forget_layouts() -> None:
    for forget in _forgetters:
        forget()


def forget_with_layouts(forget: Callable[[], None]) -> None:
    _forgetters.append(forget)


def layout_cache(most: int | None = None) -> Callable[[_Function], _Function]:
    """`lru_cache`, for a function whose arguments or results refer to a layout."""

    def decorate(function: _Function) -> _Function:
        cached = lru_cache(most)(function)
        forget_with_layouts(cached.cache_clear)
        return cast(_Function, cached)

    return decorate
