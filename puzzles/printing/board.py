"""A puzzle's grid with its clues, and the QR code beside it."""

from itertools import groupby

import segno

from puzzles.engine.puzzle import Grid, Puzzle
from puzzles.printing.canvas import ACCENT, BLACK, INK, MUTED, RULE, TINT, Area, Canvas, Colour

_RING = 0.72  # the depth of the ring of clues, in cells
_LARGEST_CELL = 26


def side_of(puzzle: Puzzle, area: Area) -> float:
    return min(area.width, area.height, _LARGEST_CELL * (puzzle.size + 2 * _RING))


def draw_board(canvas: Canvas, puzzle: Puzzle, area: Area, solution: Grid | None = None) -> None:
    """As large as fits, in the middle of the area."""
    n = puzzle.size
    cell = side_of(puzzle, area) / (n + 2 * _RING)
    left, top = area.x + (area.width - n * cell) / 2, area.y + (area.height - n * cell) / 2

    def block(row: int, column: int, rows: int = 1, columns: int = 1) -> Area:
        return Area(left + column * cell, top + row * cell, columns * cell, rows * cell)

    def digit(value: int, row: float, column: float, size: float, ink: Colour, bold: bool) -> None:
        canvas.digit(value, left + column * cell, top + row * cell, size * cell, ink, bold)

    canvas.fill((block(*divmod(at, n)) for at, given in enumerate(puzzle.givens) if given), TINT)
    strips = [strip for at in range(n) for strip in (block(at, 0, 1, n), block(0, at, n, 1))]
    canvas.outline(strips, RULE, 0.13 + cell / 110)
    tall, wide = puzzle.box or (n, n)
    boxes = [block(y, x, tall, wide) for y in range(0, n, tall) for x in range(0, n, wide)]
    canvas.outline(boxes, INK, 0.3 + cell / 40)

    near, far = -0.42, n + 0.42
    for slot, clue in enumerate(puzzle.clues):
        if clue:
            side, along = slot // n, slot % n + 0.5
            row, column = ((near, along), (far, along), (along, near), (along, far))[side]
            digit(clue, row, column, 0.52, ACCENT, bold=True)
    for at, height in enumerate(solution or puzzle.givens):
        if height:
            is_given = bool(puzzle.givens[at])
            digit(height, at // n + 0.5, at % n + 0.5, 0.6, INK if is_given else MUTED, is_given)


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
