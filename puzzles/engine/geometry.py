"""Where things are on a grid.

A cell is an index into the grid, row by row. A slot is an index into the edge: top, bottom, left,
then right, each running left to right or top to bottom.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from puzzles.engine.i18n import gettext as _

Cell = int
Slot = int
Box = tuple[int, int]
Regions = tuple[int, ...]  # a label for each cell
Side = Literal["top", "bottom", "left", "right"]

SIDES: tuple[Side, ...] = ("top", "bottom", "left", "right")


@dataclass(frozen=True, slots=True)
class House:
    """Cells that hold each height once. `number` counts from 1."""

    kind: Literal["row", "column", "box", "region", "diagonal"]
    number: int
    cells: tuple[Cell, ...]

    @property
    def name(self) -> str:
        if self.kind == "diagonal":
            left, right = _("the diagonal from the top left"), _("the diagonal from the top right")
            return left if self.number == 1 else right
        if self.kind == "region":
            row, column = divmod(self.cells[0], len(self.cells))
            return _("the region at row {row}, column {column}").format(
                row=row + 1, column=column + 1
            )
        names = {"row": _("row {n}"), "column": _("column {n}"), "box": _("box {n}")}
        return names[self.kind].format(n=self.number)


@dataclass(frozen=True, slots=True, eq=False)
class Geometry:
    """The tables for one shape of grid. Get one from `geometry`."""

    size: int
    houses: tuple[House, ...]  # rows, then columns, then boxes or regions, then diagonals
    peers: tuple[tuple[Cell, ...], ...]  # by cell: the others that share a house with it
    sightlines: tuple[tuple[Cell, ...], ...]  # by slot: its line's cells, nearest first

    def side(self, slot: Slot) -> Side:
        return SIDES[slot // self.size]

    def facing(self, slot: Slot) -> Slot:
        """The slot at the other end of the same line."""
        side, position = divmod(slot, self.size)
        return (side ^ 1) * self.size + position

    def line(self, slot: Slot) -> House:
        """The row or column that a slot looks along."""
        side, position = divmod(slot, self.size)
        return self.houses[position + (self.size if side < 2 else 0)]

    def cell_name(self, cell: Cell) -> str:
        row, column = divmod(cell, self.size)
        return _("row {row}, column {column}").format(row=row + 1, column=column + 1)

    def clue_name(self, slot: Slot) -> str:
        names = {
            "top": _("the top clue of column {n}"),
            "bottom": _("the bottom clue of column {n}"),
            "left": _("the left clue of row {n}"),
            "right": _("the right clue of row {n}"),
        }
        return names[self.side(slot)].format(n=slot % self.size + 1)


def neighbours(cell: Cell, size: int) -> list[Cell]:
    """The cells that share a side with it."""
    row, column = divmod(cell, size)
    around = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
    return [r * size + c for r, c in around if 0 <= r < size and 0 <= c < size]


@lru_cache(maxsize=256)
def geometry(
    size: int, box: Box | None = None, diagonals: bool = False, regions: Regions | None = None
) -> Geometry:
    rows = [tuple(range(row * size, (row + 1) * size)) for row in range(size)]
    columns = [tuple(range(column, size * size, size)) for column in range(size)]
    houses = [House("row", number, cells) for number, cells in enumerate(rows, 1)]
    houses += [House("column", number, cells) for number, cells in enumerate(columns, 1)]
    if box:
        tall, wide = box
        boxes = [
            tuple(cell for row in rows[top : top + tall] for cell in row[left : left + wide])
            for top in range(0, size, tall)
            for left in range(0, size, wide)
        ]
        houses += [House("box", number, cells) for number, cells in enumerate(boxes, 1)]
    for number, label in enumerate(dict.fromkeys(regions or ()), 1):
        cells = tuple(cell for cell, each in enumerate(regions or ()) if each == label)
        houses.append(House("region", number, cells))
    if diagonals:
        houses.append(House("diagonal", 1, tuple(row[i] for i, row in enumerate(rows))))
        houses.append(House("diagonal", 2, tuple(row[-1 - i] for i, row in enumerate(rows))))
    peers = tuple(
        tuple(sorted({peer for h in houses if cell in h.cells for peer in h.cells} - {cell}))
        for cell in range(size * size)
    )
    sightlines = (*columns, *(c[::-1] for c in columns), *rows, *(r[::-1] for r in rows))
    return Geometry(size, tuple(houses), peers, sightlines)
