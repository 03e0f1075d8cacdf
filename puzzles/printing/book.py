"""The whole document: pages of puzzles, then pages of answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzles.engine.i18n import gettext as _
from puzzles.engine.i18n import joined
from puzzles.engine.rules import is_solved, seen
from puzzles.printing.canvas import INK, MUTED, RULE, Area, Canvas
from puzzles.printing.card import Sheet, Style, draw_answer, draw_puzzle


class _Layout(NamedTuple):
    columns: int
    rows: int
    style: Style


_PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_LAYOUTS = {
    1: _Layout(1, 1, Style(title=9, detail=4.2, code=26)),
    2: _Layout(1, 2, Style(title=6, detail=3.5, code=24, is_beside=True)),
    4: _Layout(2, 2, Style(title=4.8, detail=3, code=18)),
    6: _Layout(2, 3, Style(title=4, detail=2.6, code=14)),
}
PAPERS = tuple(_PAPERS)
PER_PAGE = tuple(_LAYOUTS)

_MARGIN, _HEADER, _NAME_LINE, _FOOTER = 14, 11, 13, 15
_LONGEST_URL = 300  # bytes; past it, the smallest QR code is too fine to print


def render_pdf(
    sheets: Sequence[Sheet],
    *,
    title: str = "",
    paper: str = "a4",
    per_page: int = 1,
    answers: bool = False,
    puzzles: bool = True,
    name_line: bool = False,
) -> bytes:
    """A PDF of the sheets. Without `answers`, no solution is anywhere in the file.

    Raises `ValueError`, with the cause, for arguments that cannot be printed.
    """
    _check(sheets if puzzles or answers else [], paper, per_page, answers)
    canvas = Canvas(*_PAPERS[paper])
    numbered = [
        (str(sheet.number or (place if len(sheets) > 1 else "")), sheet)
        for place, sheet in enumerate(sheets, 1)
    ]
    columns, rows, style = _LAYOUTS[per_page]
    puzzle_pages = _batches(numbered, per_page) if puzzles else []
    across, down = (2, 3) if len(sheets) <= 6 else (3, 4)
    answer_pages = _batches(numbered, across * down) if answers else []
    total = len(puzzle_pages) + len(answer_pages)
    for index, batch in enumerate(puzzle_pages, 1):
        canvas.add_page()
        _header(canvas, title, f"{index} / {total}" if total > 1 else "")
        if name_line:
            _name_line(canvas)
        footer = _FOOTER if any(sheet.is_plain for _number, sheet in batch) else 0
        if footer:
            _rules(canvas, [sheet for _number, sheet in batch])
        areas = _areas(canvas, columns, rows, footer, _NAME_LINE if name_line else 0)
        for (number, sheet), area in zip(batch, areas, strict=False):
            draw_puzzle(canvas, sheet, number, area, style)
    for index, batch in enumerate(answer_pages, len(puzzle_pages) + 1):
        canvas.add_page()
        _header(canvas, title, f"{_('Answers')} · {index} / {total}")
        for (number, sheet), area in zip(batch, _areas(canvas, across, down, 0), strict=False):
            draw_answer(canvas, sheet, number, area)
    return canvas.to_bytes(title or sheets[0].title or _("Skyscrapers"))


def _check(sheets: Sequence[Sheet], paper: str, per_page: int, answers: bool) -> None:
    if not sheets:
        raise ValueError(_("There are no puzzles to print."))
    if paper not in _PAPERS:
        raise ValueError(_("The paper must be “a4” or “letter”."))
    if per_page not in _LAYOUTS:
        raise ValueError(_("A page holds 1, 2, 4 or 6 puzzles."))
    for number, sheet in enumerate(sheets, 1):
        if len(sheet.url.encode()) > _LONGEST_URL:
            message = _("The address of puzzle {number} is too long for a QR code.")
            raise ValueError(message.format(number=number))
        if answers and sheet.solution and not is_solved(sheet.puzzle, sheet.solution):
            message = _("The answer given for puzzle {number} does not solve it.")
            raise ValueError(message.format(number=number))


def _batches(items: list[tuple[str, Sheet]], size: int) -> list[list[tuple[str, Sheet]]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _areas(
    canvas: Canvas, columns: int, rows: int, footer: float, above: float = 0
) -> Iterator[Area]:
    top, gutter, gap = _MARGIN + _HEADER + above, 10, 5
    width = (canvas.width - 2 * _MARGIN + gutter) / columns
    height = (canvas.height - top - _MARGIN - footer + gap) / rows
    for row in range(rows):
        for column in range(columns):
            yield Area(_MARGIN + column * width, top + row * height, width - gutter, height - gap)


def _header(canvas: Canvas, title: str, page_number: str) -> None:
    baseline, right = _MARGIN + 3, canvas.width - _MARGIN
    name, logo, _accent = canvas.letterhead
    if logo:
        canvas.picture(logo, Area(_MARGIN, baseline - 5.2, 6.8, 6.8))
    else:
        _skyline(canvas, (2, 4, 1, 3), _MARGIN, baseline, storey=1.1)
    beside = " · ".join(filter(None, [title and canvas.shortened(name, 60, 3.2), page_number]))
    taken = canvas.text(beside, right, baseline, 3.2, MUTED, anchor=1)
    left = _MARGIN + 9
    title = title or name or _("Skyscrapers")
    title = canvas.shortened(title, right - left - taken - 6, 3.8, bold=True)
    canvas.text(title, left, baseline, 3.8, bold=True)
    canvas.fill([Area(_MARGIN, baseline + 2.4, right - _MARGIN, 0.35)], INK)


def _name_line(canvas: Canvas) -> None:
    baseline, width = _MARGIN + _HEADER + 6, canvas.width - 2 * _MARGIN
    for label, start, end in ((_("Name"), 0, 0.66), (_("Date"), 0.7, 1)):
        x = _MARGIN + start * width
        x += canvas.text(label, x, baseline, 3.8, bold=True) + 2
        canvas.fill([Area(x, baseline + 0.6, _MARGIN + end * width - x, 0.2)], INK)


def _skyline(
    canvas: Canvas, heights: Sequence[int], x: float, ground: float, storey: float
) -> float:
    """Draw a row of buildings, and give its width."""
    pitch = storey * 1.5
    canvas.fill(
        (
            Area(x + at * pitch, ground - height * storey, pitch * 0.8, height * storey)
            for at, height in enumerate(heights)
        ),
        canvas.accent,
    )
    return pitch * (len(heights) - 0.2)


def _rules(canvas: Canvas, sheets: Sequence[Sheet]) -> None:
    """The plain rules, beside a row of buildings with its two clues."""
    top, right = canvas.height - _MARGIN - _FOOTER + 3, canvas.width - _MARGIN
    canvas.fill([Area(_MARGIN, top, right - _MARGIN, 0.15)], RULE)
    heights, ground = (2, 3, 1, 4), top + 10.5
    x = _MARGIN + 1.5
    x += canvas.text(f"{seen(heights)} ›", _MARGIN, ground, 3.4, canvas.accent, bold=True)
    x += _skyline(canvas, heights, x, ground, storey=1.9) + 1.5
    x += canvas.text(f"‹ {seen(heights[::-1])}", x, ground, 3.4, canvas.accent, bold=True) + 5
    for index, text in enumerate(canvas.wrapped(_rule_text(sheets), right - x, 3, rows=3)):
        canvas.text(text, x, top + 5.6 + index * 4.3, 3, MUTED)


def _rule_text(sheets: Sequence[Sheet]) -> str:
    sizes = {sheet.puzzle.size for sheet in sheets if sheet.is_plain}
    if all(sheet.is_plain for sheet in sheets):
        fill = _("Put each height from 1 to {n} once in every row and column.")
    else:
        fill = _(
            "Unless a puzzle gives its own rules, put each height from 1 to {n} once in every row "
            "and column."
        )
    see = _(
        "A clue outside the grid counts the buildings seen from there: "
        "a taller one hides the shorter ones behind it."
    )
    tallest = sizes.pop() if len(sizes) == 1 else _("the grid’s size")
    return joined([fill.format(n=tallest), see])
