"""A puzzle as a small picture. The page must load puzzles/thumbnail.css."""

from collections.abc import Collection, Iterable, Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from puzzles.engine.puzzle import Puzzle
from puzzles.printing import shapes
from puzzles.printing.shapes import Line, Point

register = template.Library()

_CELL = 10
_BASELINE = 0.3  # in cells, below the middle of a number
_HIDDEN = SafeString('aria-hidden="true"')


@register.simple_tag
def thumbnail(
    puzzle: Puzzle, solution: Sequence[int] = (), marked: Collection[int] = (), label: str = ""
) -> SafeString:
    """Without a label it is decoration, hidden from screen readers."""
    n, shape, tallest = puzzle.size, puzzle.geometry, puzzle.rules.tallest
    clue_class = "clue" if max(puzzle.clues) < 10 else "clue wide"
    numbers = [
        (clue_class, shapes.clue_place(shape, slot, 0.5), clue)
        for slot, clue in enumerate(puzzle.clues)
        if clue
    ]
    paths = [
        ("ground", _square((0, 0), n)),
        ("marked", "".join(_square((cell % n, cell // n), 1) for cell in marked)),
        ("diagonals", _lines(shapes.diagonals(shape))),
        ("cells", _lines(shapes.cell_lines(n))),
        ("walls", _lines(shapes.walls(shape))),
    ]
    for cell, given in enumerate(puzzle.givens):
        kind, symbol = ("given", given) if given else ("solved", solution[cell] if solution else 0)
        if symbol > tallest:
            paths.append((f"{kind} park", f"{_through(shapes.tree(shapes.middle(cell, n)))}z"))
        elif symbol:
            numbers.append((kind, shapes.middle(cell, n), symbol))

    return format_html(
        '<svg class="thumbnail" viewBox="0 0 {0} {0}" {1}>{2}{3}</svg>',
        _CELL * (n + 2),
        format_html('role="img" aria-label="{}"', label) if label else _HIDDEN,
        format_html_join("", '<path class="{}" d="{}"/>', (path for path in paths if path[1])),
        format_html_join(
            "",
            '<text class="{}" x="{}" y="{}">{}</text>',
            ((kind, _scaled(x), _scaled(y + _BASELINE), value) for kind, (x, y), value in numbers),
        ),
    )


def _scaled(coordinate: float) -> str:
    """The ring of clues is one cell deep."""
    return f"{_CELL * (coordinate + 1):g}"


def _through(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{_scaled(x)} {_scaled(y)}" for x, y in points)


def _lines(lines: list[Line]) -> str:
    return "".join(map(_through, lines))


def _square(corner: Point, cells: int) -> str:
    side = _CELL * cells
    return f"{_through([corner])}h{side}v{side}h-{side}z"
