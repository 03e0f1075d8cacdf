"""A puzzle's grid with its clues, and the QR code beside it."""

from itertools import groupby

import segno

from puzzles.engine.puzzle import Grid, Puzzle
from puzzles.printing import shapes
from puzzles.printing.canvas import (
    BLACK,
    DIAGONAL,
    INK,
    MUTED,
    PARK,
    RULE,
    SOLVED_PARK,
    TINT,
    Area,
    Canvas,
    Colour,
)
from puzzles.printing.shapes import Line, Point

_RING = 0.72  # the depth of the ring of clues, in cells
_LARGEST_CELL = 26


def side_of(puzzle: Puzzle, area: Area) -> float:
    return min(area.width, area.height, _LARGEST_CELL * (puzzle.size + 2 * _RING))


def draw_board(canvas: Canvas, puzzle: Puzzle, area: Area, solution: Grid | None = None) -> None:
    """As large as fits, in the middle of the area."""
    n, shape = puzzle.size, puzzle.geometry
    cell = side_of(puzzle, area) / (n + 2 * _RING)
    left, top = area.x + (area.width - n * cell) / 2, area.y + (area.height - n * cell) / 2

    def placed(point: Point) -> Point:
        return left + point[0] * cell, top + point[1] * cell

    def stroke(lines: list[Line], colour: Colour, weight: float) -> None:
        canvas.lines(((placed(start), placed(end)) for start, end in lines), colour, weight)

    corners = (placed((at % n, at // n)) for at, given in enumerate(puzzle.givens) if given)
    canvas.fill((Area(*corner, cell, cell) for corner in corners), TINT)
    stroke(shapes.diagonals(shape), DIAGONAL, 0.2 + cell / 50)
    stroke(shapes.cell_lines(n), RULE, 0.13 + cell / 110)
    stroke(shapes.walls(shape), INK, 0.3 + cell / 40)

    clue_size = cell * (0.52 if max(puzzle.clues) < 10 else 0.46)
    for slot, clue in enumerate(puzzle.clues):
        if clue:
            centre = shapes.clue_place(shape, slot, 0.42)
            canvas.number(clue, placed(centre), clue_size, canvas.accent, bold=True)
    for at, symbol in enumerate(solution or puzzle.givens):
        centre, is_given = shapes.middle(at, n), bool(puzzle.givens[at])
        if symbol > puzzle.rules.tallest:
            canvas.polygon([*map(placed, shapes.tree(centre))], PARK if is_given else SOLVED_PARK)
        elif symbol:
            canvas.number(symbol, placed(centre), 0.6 * cell, INK if is_given else MUTED, is_given)


def draw_code(canvas: Canvas, url: str, area: Area) -> None:
    """A QR code that fills a square. The caller keeps the space around it clear."""
    matrix = segno.make_qr(url, error="l").matrix
    module = area.width / len(matrix)
    bars = []
    for y, row in enumerate(matrix):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                bars.append(Area(area.x + x * module, area.y + y * module, length * module, module))
            x += length
    canvas.fill(bars, BLACK)
    if url.startswith(("http://", "https://")):
        canvas.link(area, url)
