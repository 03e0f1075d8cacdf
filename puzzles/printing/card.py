"""One puzzle's place on a page: its heading, its QR code and its board."""

from dataclasses import dataclass

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Grid, Puzzle
from puzzles.engine.ruleset import Variant
from puzzles.printing.board import draw_board, draw_code, side_of
from puzzles.printing.canvas import INK, MUTED, Area, Canvas
from puzzles.printing.fonts import printable

_LEADING = 1.38


@dataclass(frozen=True, slots=True)
class Sheet:
    """A puzzle to print. `caption` is a word such as its level, and `url` is where to play it."""

    puzzle: Puzzle
    title: str = ""
    author: str = ""
    caption: str = ""
    url: str = ""
    solution: Grid | None = None
    number: int | None = None  # by default, its place among the sheets

    @property
    def is_plain(self) -> bool:
        """If not, its rules stand with it and not at the foot of the page."""
        return self.puzzle.variant is Variant.SKYSCRAPERS


@dataclass(frozen=True, slots=True)
class Style:
    title: float  # the height of its type
    detail: float
    code: float  # the side of the QR code
    is_beside: bool = False  # whether the heading stands beside the board, not above it


def draw_puzzle(canvas: Canvas, sheet: Sheet, number: str, area: Area, style: Style) -> None:
    gap = style.code / 5  # wide enough for the code's quiet zone
    if style.is_beside:
        board = Area(area.right - area.height, area.y, area.height, area.height)
        words = Area(area.x, area.y + 2 * gap, board.x - area.x - gap, area.height)
        code = Area(area.x, area.bottom - style.code - 3 * gap, style.code, style.code)
        bottom = _heading(canvas, sheet, number, words, style, rows=4 if sheet.is_plain else 2)
        _own_rules(canvas, sheet, words._replace(y=bottom), style)
    else:
        code = Area(area.right - style.code, area.y, style.code, style.code)
        words = area._replace(width=area.width - (style.code + gap if sheet.url else 0))
        bottom = _heading(canvas, sheet, number, words, style, rows=2)
        top = _own_rules(canvas, sheet, area._replace(y=max(bottom, code.bottom)), style) + gap
        board = Area(area.x, top, area.width, area.bottom - top)
        # Of any spare height, leave most below, so that the board stays with its heading.
        spare = board.height - side_of(sheet.puzzle, board)
        board = board._replace(height=board.height - spare * 0.4)
    draw_board(canvas, sheet.puzzle, board)
    if sheet.url:
        draw_code(canvas, sheet.url, code)
        if style.code > 20:
            label = canvas.shortened(_("Play online"), style.code, 2.8)
            canvas.text(label, code.x + style.code / 2, code.bottom + 5, 2.8, MUTED, anchor=0.5)


def draw_answer(canvas: Canvas, sheet: Sheet, number: str, area: Area) -> None:
    size, baseline = 3.6, area.y + 3.6
    indent = (
        canvas.text(number, area.x, baseline, size, canvas.accent, bold=True) + 2 if number else 0
    )
    title = canvas.shortened(sheet.title or _kind(sheet), area.width - indent, size, bold=True)
    canvas.text(title, area.x + indent, baseline, size, bold=True)
    board = Area(area.x, area.y + 7, area.width, area.height - 7)
    if sheet.solution:
        draw_board(canvas, sheet.puzzle, board, sheet.solution)
    else:
        canvas.text(_("No answer is recorded."), area.x + indent, board.y + 3, 3, MUTED)


def _heading(
    canvas: Canvas, sheet: Sheet, number: str, area: Area, style: Style, rows: int
) -> float:
    """Draw the title and credits, and give the height at which they end."""
    x, y, size = area.x, area.y + style.title * 0.8, style.title
    if number:
        x += canvas.text(number, x, y, size, canvas.accent, bold=True) + size / 2
    width = area.right - x
    title = printable(sheet.title) or _kind(sheet)
    if canvas.width_of(title, size, bold=True) > width:
        size *= 0.8
    for text in canvas.wrapped(title, width, size, rows, bold=True):
        canvas.text(text, x, y, size, bold=True)
        y += size * _LEADING
    y += style.detail * 1.7 - size * _LEADING
    details = [
        " · ".join(filter(None, [_kind(sheet) if sheet.title else "", sheet.caption])),
        _("by {author}").format(author=sheet.author) if sheet.author else "",
    ]
    for detail in filter(None, details):
        for text in canvas.wrapped(detail, width, style.detail, rows):
            canvas.text(text, x, y, style.detail, MUTED)
            y += style.detail * _LEADING
    return y - style.detail


def _own_rules(canvas: Canvas, sheet: Sheet, area: Area, style: Style) -> float:
    """Draw the rules if they are not plain, and give the height at which they end."""
    if sheet.is_plain:
        return area.y
    y = area.y + 0.7 * style.title  # clear of the code's quiet zone and its label
    for text in canvas.wrapped(sheet.puzzle.rules.sentence, area.width, style.detail, rows=8):
        y += style.detail * _LEADING
        canvas.text(text, area.x, y, style.detail, INK)
    return y


def _kind(sheet: Sheet) -> str:
    names = {
        Variant.SUDOKU: _("Skyscraper Sudoku"),
        Variant.PARKS: _("Skyscrapers with Parks"),
        Variant.DIAGONAL: _("Diagonal Skyscrapers"),
        Variant.IRREGULAR: _("Irregular Skyscrapers"),
        Variant.SUM: _("Sum Skyscrapers"),
        Variant.MIXED: _("Mixed Skyscrapers"),
    }
    size = sheet.puzzle.size
    return f"{names.get(sheet.puzzle.variant, _('Skyscrapers'))} {size}×{size}"
