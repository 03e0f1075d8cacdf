"""Line orders: list the ways to fill a line, and rule out each candidate that none of them uses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, product
from operator import or_

from puzzles.engine.bitsets import bits, union
from puzzles.engine.candidates import Candidate, Mask, State
from puzzles.engine.lines import Line
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import COSTS, Argument, ClueSet, needed_in_line

FEW = 3
"""The most orders that a step spells out."""

LAST = 3
"""The most blanks in a line that count as its last cells."""


class Orders(Argument):
    """No order of a line uses these candidates.

    The solution's own order is among those that fit the line's candidates and clues, so this is
    always sound. There can be thousands of them, though, and then nobody can check it by eye.
    """

    technique = Technique.LINE_ORDERS

    def __init__(self, line: Line, clears: Mask, count: int) -> None:
        self.line, self.clears, self.count = line, clears, count

    @property
    def cost(self) -> int:
        return 3 + self.count.bit_length() ** 2 // 2

    def holds(self, state: State, wanted: Mask) -> bool:
        return not self.line.narrow(state) & wanted

    def premise(self, state: State, wanted: Mask, history: Sequence[Mask], free: Mask) -> Mask:
        return ruling_out(self.line, state, wanted, history, free)

    def step(self, state: State, wanted: Mask) -> Step:
        line = self.line
        count = line.count(state)
        return Step(
            Technique.FEW_ORDERS if count <= FEW else Technique.LINE_ORDERS,
            line.slots,
            line.cells,
            removals=line.layout.listed(state & wanted & ~line.narrow(state)),
            houses=(line.as_house,),
            order_count=count,
            orders=tuple(sorted(line.orders(state))) if count <= FEW else (),
            candidates=line.layout.notes(state, line.cells),
        )


class FewOrders(Orders):
    """Line orders where at most three are left, so that a step can list them."""

    def __init__(self, line: Line, state: State) -> None:
        super().__init__(line, state ^ line.narrow(state), line.count(state))
        self.state = state

    def holds(self, state: State, wanted: Mask) -> bool:
        return self.line.count(state) <= FEW and super().holds(state, wanted)

    def premise(self, state: State, wanted: Mask, history: Sequence[Mask], free: Mask) -> Mask:
        return needed_in_line(self.line, state, history, free, lambda s: self.holds(s, wanted))

    def step(self, state: State, wanted: Mask) -> Step:
        # A chain that is replayed on a fuller board can leave the line no order at all. The orders
        # that it first had are then still the only ones that could fit.
        return super().step(state if self.line.count(state) else self.state, wanted & state)


class LastCells(FewOrders):
    """A line has at most three blanks, so each way to fill them can be tried against one clue.

    There are at most six ways. The step lists those that it rejects, if they are three or fewer,
    since a reader can check each of them. Otherwise at most two ways are left, and it lists those.
    """

    technique = Technique.LAST_CELLS

    @property
    def cost(self) -> int:
        return COSTS[self.technique]

    def holds(self, state: State, wanted: Mask) -> bool:
        return Orders.holds(self, state, wanted)

    def premise(self, state: State, wanted: Mask, history: Sequence[Mask], free: Mask) -> Mask:
        layout = self.line.layout
        placed = self.line.flags & ~state
        taken_by_placing = layout.start ^ layout.state_of(layout.grid_of(state))
        return placed | super().premise(state, wanted, history, free | taken_by_placing)

    def step(self, state: State, wanted: Mask) -> Step:
        line, step = self.line, super().step(state, wanted)
        rejected = tuple(
            order
            for order in _ways_to_fill(line, state)
            if not set(step.removals).isdisjoint(zip(line.cells, order, strict=True))
        )
        if 0 < len(rejected) <= FEW:
            return replace(step, technique=self.technique, orders=(), rejected_orders=rejected)
        return replace(step, technique=self.technique)


class Agreement(Argument):
    """Every order of a line puts the same height in a cell, so it is placed with no note first."""

    def __init__(self, orders: Orders, placement: Candidate) -> None:
        layout, (cell, height) = orders.line.layout, placement
        self.orders, self.technique, self.placements = orders, orders.technique, (placement,)
        self.clears = layout.start ^ layout.place(layout.start, cell, height)
        self.rivals = layout.rivals([placement])

    @property
    def cost(self) -> int:
        return self.orders.cost

    def holds(self, state: State, wanted: Mask) -> bool:
        return self.orders.holds(state, self.rivals)

    def premise(self, state: State, wanted: Mask, history: Sequence[Mask], free: Mask) -> Mask:
        return self.orders.premise(state, self.rivals, history, free)

    def step(self, state: State, wanted: Mask) -> Step:
        step = self.orders.step(state, self.rivals)
        return replace(step, placements=self.placements, removals=())


def _ways_to_fill(line: Line, state: State) -> Iterator[tuple[int, ...]]:
    """The orders that fit a line's candidates, whatever its clues."""
    heights = ([bit + 1 for bit in bits(line.layout.heights(state, cell))] for cell in line.cells)
    rules = line.layout.rules
    every = sorted(s for s in rules.symbols for _time in range(rules.times_in_a_house(s)))
    return (way for way in product(*heights) if sorted(way) == every)


def last_cells(clue_set: ClueSet, state: State) -> Iterator[LastCells]:
    for line in clue_set.one_clue_lines:
        if (state & line.flags).bit_count() <= LAST and state != line.narrow(state):
            yield LastCells(line, state)


def few_orders(clue_set: ClueSet, state: State) -> Iterator[FewOrders]:
    for line in clue_set.lines:
        if line.count(state) <= FEW and state != line.narrow(state):
            yield FewOrders(line, state)


def line_orders(clue_set: ClueSet, state: State) -> Iterator[Orders]:
    for line in clue_set.lines:
        if clears := state ^ line.narrow(state):
            yield Orders(line, clears, line.count(state))


def ruling_out(
    line: Line, state: State, wanted: Mask | None, history: Sequence[Mask], free: Mask
) -> Mask:
    """The removals in `history` that it takes to rule out every order that uses `wanted`.

    With None for `wanted`, they rule out all of the line's orders. None of them could be left out.
    """
    layout = line.layout

    def using(bit: int) -> int:
        height, position = divmod(bit, layout.width)
        return line.table.holding[height][position]

    lost = [bit for cleared in history for bit in bits(line.view(cleared & ~free))]
    alive = line.fitting(line.view(state) | union(1 << bit for bit in lost))
    if wanted is not None:
        alive &= union(map(using, bits(line.view(wanted))))
    ruled_out_before = list(accumulate(map(using, lost), or_, initial=0))
    needed = 0
    for index in reversed(range(len(lost))):
        if alive & ruled_out_before[index] != alive:
            needed |= layout.twins[line.offset + lost[index]]
            alive ^= alive & using(lost[index])
    return needed
