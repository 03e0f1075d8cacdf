"""Line orders, and the special cases of it that a person can check at a glance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from operator import or_

from puzzles.engine.candidates import Candidate, Mask, State, bits, union
from puzzles.engine.lines import Line
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import COSTS, Argument, Setting

FEW = 3
"""The most orders that a step spells out."""

LAST = 3
"""The most blanks in a line that count as its last cells."""


class Orders(Argument):
    """No order of a line uses these candidates."""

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
            removals=line.layout.listed(state & self.clears & wanted),
            houses=(line.layout.geometry.houses[line.house],),
            order_count=count,
            orders=tuple(sorted(line.orders(state))) if count <= FEW else (),
        )


class Agreement(Orders):
    """Every order of a line puts the same height in a cell."""

    def __init__(self, orders: Orders, placement: Candidate) -> None:
        layout = orders.line.layout
        clears = layout.start ^ layout.place(layout.start, *placement)
        super().__init__(orders.line, clears, orders.count)
        self.placements = (placement,)

    def holds(self, state: State, wanted: Mask) -> bool:
        cell, _height = self.placements[0]
        return self.line.layout.heights(self.line.narrow(state), cell).bit_count() == 1

    def step(self, state: State, wanted: Mask) -> Step:
        return replace(super().step(state, 0), placements=self.placements)


class LastCells(Orders):
    """A line has at most three blanks, and few of their orders suit one of its clues."""

    technique = Technique.LAST_CELLS

    @property
    def cost(self) -> int:
        return COSTS[self.technique]

    def step(self, state: State, wanted: Mask) -> Step:
        orders = tuple(sorted(self.line.orders(state)))
        return replace(super().step(state, wanted), technique=self.technique, orders=orders)


def last_cells(setting: Setting, state: State) -> Iterator[LastCells]:
    for line in setting.one_clue_lines:
        if (state & line.flags).bit_count() <= LAST and (clears := state ^ line.narrow(state)):
            yield LastCells(line, clears, line.count(state))


def line_orders(setting: Setting, state: State) -> Iterator[Orders]:
    for line in setting.lines:
        if clears := state ^ line.narrow(state):
            yield Orders(line, clears, line.count(state))


def few_orders(setting: Setting, state: State) -> Iterator[Orders]:
    return (orders for orders in line_orders(setting, state) if orders.count <= FEW)


def ruling_out(
    line: Line, state: State, wanted: Mask | None, history: Sequence[Mask], free: Mask
) -> Mask:
    """A least part of `history` that rules out the orders using `wanted`, or all orders if None."""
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
