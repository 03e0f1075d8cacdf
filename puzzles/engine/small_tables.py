"""Narrowing a line that has few orders, with one look-up for each height.

For each height and set of positions, it remembers the orders that allow them. That would take too
much memory for a large table.
"""

from puzzles.engine.bitsets import bits, union
from puzzles.engine.candidates import layout_cache
from puzzles.engine.ruleset import Ruleset
from puzzles.engine.tables import table

_Choice = tuple[int, list[tuple[int, int]]]
"""The orders that put a height at any of its positions, and each position's orders and bit."""


class SmallTable(dict[int, _Choice]):
    """By the part of a view that is about one height. Get one from `small_table`."""

    def __init__(self, holding: list[list[int]], size: int) -> None:
        self.holding, self.width = holding, size + 1
        self.fields = [(1 << size) - 1 << index * self.width for index in range(len(holding))]

    def __missing__(self, field: int) -> _Choice:
        each = [(self.holding[bit // self.width][bit % self.width], bit) for bit in bits(field)]
        # A height's only position is used by every order that fits, so it needs no test.
        self[field] = found = union(orders for orders, _bit in each), each if each[1:] else []
        return found

    def unused(self, view: int) -> list[int] | None:
        """The bits of a line's view that no order uses, or None if no order fits."""
        alive, positions = -1, []
        for field in self.fields:
            allowed, each = self[view & field]
            alive &= allowed
            positions += each
        return [bit for orders, bit in positions if not orders & alive] if alive else None


@layout_cache()
def small_table(rules: Ruleset, front: int, back: int) -> SmallTable:
    return SmallTable(table(rules, front, back).holding, rules.size)
