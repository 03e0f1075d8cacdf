"""What any picture of a puzzle shows. Points are (x, y), in cells from the grid's top left."""

from puzzles.engine.geometry import Cell, Geometry, Slot

Point = tuple[float, float]
Line = tuple[Point, Point]

# The right half of a fir, from its tip to its foot, around the middle of a cell.
_HALF_TREE = ((0.0, -0.32), (0.17, -0.06), (0.09, -0.06), (0.25, 0.18), (0.05, 0.18), (0.05, 0.31))


def middle(cell: Cell, size: int) -> Point:
    return cell % size + 0.5, cell // size + 0.5


def clue_place(shape: Geometry, slot: Slot, distance: float) -> Point:
    """On a clue's line of sight, this far outside the grid."""
    (x, y), (next_x, next_y) = (middle(cell, shape.size) for cell in shape.sightlines[slot][:2])
    reach = 0.5 + distance
    return x + (x - next_x) * reach, y + (y - next_y) * reach


def cell_lines(size: int) -> list[Line]:
    inner = range(1, size)
    return [*(((0, y), (size, y)) for y in inner), *(((x, 0), (x, size)) for x in inner)]


def walls(shape: Geometry) -> list[Line]:
    """The grid's edge, and each side of a cell that parts two boxes or regions."""
    n = shape.size
    areas = [house for house in shape.houses if house.kind in ("box", "region")]
    area_of = {cell: house.number for house in areas for cell in house.cells}
    found: list[Line] = [((0, 0), (n, 0)), ((0, n), (n, n)), ((0, 0), (0, n)), ((n, 0), (n, n))]
    for cell, area in area_of.items():
        y, x = divmod(cell, n)
        if x and area_of[cell - 1] != area:
            found.append(((x, y), (x, y + 1)))
        if y and area_of[cell - n] != area:
            found.append(((x, y), (x + 1, y)))
    return found


def diagonals(shape: Geometry) -> list[Line]:
    """From corner to corner, along each house that is a diagonal."""
    n = shape.size
    starts = (house.cells[0] for house in shape.houses if house.kind == "diagonal")
    return [((n, 0), (0, n)) if start else ((0, 0), (n, n)) for start in starts]


def tree(centre: Point) -> list[Point]:
    """The outline that stands for a park."""
    outline = [*_HALF_TREE, *((-x, y) for x, y in _HALF_TREE[:0:-1])]
    return [(centre[0] + x, centre[1] + y) for x, y in outline]
