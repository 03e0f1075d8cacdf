"""Pages to draw on. Lengths are millimetres from the top left corner."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from puzzles.printing import fonts, letterhead
from puzzles.printing.shapes import Line, Point

Colour = tuple[int, int, int]

INK: Colour = (20, 23, 31)
MUTED: Colour = (92, 97, 107)
RULE: Colour = (140, 145, 156)
TINT: Colour = (236, 240, 245)
DIAGONAL: Colour = (200, 190, 240)
PARK: Colour = (8, 104, 95)
SOLVED_PARK: Colour = (104, 168, 152)
BLACK: Colour = (0, 0, 0)

_DIGIT_WIDTH, _DIGIT_HEIGHT = 0.572, 0.714  # in Noto Sans, as shares of the type's size
# Japanese and Chinese break between any two characters, except before or after one of these.
_BEGINS_NO_ROW = "、。，．・：；？！）」』】〜ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
_ENDS_NO_ROW = "（「『【〜"
_BASELINE = 0.8  # how far fpdf2 puts it below the top of a cell, as a share of the type's size


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height


class Canvas:
    """Everything is drawn on the page that was added last."""

    def __init__(self, width: float, height: float) -> None:
        # fpdf2 is slow to import, and most commands never print.
        from puzzles.printing.document import Document

        self.width, self.height = width, height
        self.letterhead = letterhead.current
        self.accent = self.letterhead.accent
        self._pdf = Document(width, height)

    def add_page(self) -> None:
        self._pdf.add_page()

    def to_bytes(self, title: str) -> bytes:
        self._pdf.set_title(title.encode(errors="replace").decode())
        return bytes(self._pdf.output())

    def fill(self, areas: Iterable[Area], colour: Colour) -> None:
        self._pdf.set_fill_color(colour)
        for area in areas:
            self._pdf.rect(*area, style="F")

    def lines(self, lines: Iterable[Line], colour: Colour, weight: float) -> None:
        """Their ends are square and reach past their points, so that they meet in clean corners."""
        self._pdf.set_draw_color(colour)
        self._pdf.set_line_width(weight)
        for start, end in lines:
            self._pdf.line(*start, *end)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self._pdf.set_fill_color(colour)
        self._pdf.polygon(points, style="F")

    def picture(self, png: bytes, area: Area) -> None:
        self._pdf.image(png, *area)

    def link(self, area: Area, url: str) -> None:
        self._pdf.link(*area, quote(url, safe="%/:?#[]@!$&'()*+,;="))

    def text(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        colour: Colour = INK,
        *,
        bold: bool = False,
        anchor: float = 0,
    ) -> float:
        """Draw text and give its width. `anchor` is the share of it that lies left of `x`."""
        text = fonts.printable(text)
        if width := self.width_of(text, size, bold):
            self._pdf.set_text_color(colour)
            self._pdf.set_xy(x - anchor * width, baseline - _BASELINE * size)
            self._pdf.cell(width, size, text)
        return width

    def number(self, value: int, centre: Point, size: float, colour: Colour, bold: bool) -> None:
        """Centred on a point. A book has thousands, so they skip the slow work of shaping."""
        self._pdf.set_font("main", "B" if bold else "", size * self._pdf.k)
        self._pdf.set_text_color(colour)
        (x, y), width = centre, size * _DIGIT_WIDTH * len(str(value))
        self._pdf.text(x - width / 2, y + size * _DIGIT_HEIGHT / 2, str(value))

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        """Also makes this the type in which the next text is drawn."""
        self._pdf.set_font("main", "B" if bold else "", size * self._pdf.k)
        self._pdf.set_text_shaping(language=fonts.han_language(text))
        return self._pdf.get_string_width(text)

    def shortened(self, text: str, width: float, size: float, bold: bool = False) -> str:
        """As much of the text as fits, with an ellipsis if that is not all."""
        text = fonts.printable(text)
        if self.width_of(text, size, bold) <= width:
            return text
        return text[: self._fitting(text, width - size, size, bold)].rstrip() + "…"

    def wrapped(
        self, text: str, width: float, size: float, rows: int, bold: bool = False
    ) -> list[str]:
        """The text in at most so many rows, broken at spaces where the script has them."""
        text, full = fonts.printable(text), list[str]()
        while len(full) < rows - 1 and self.width_of(text, size, bold) > width:
            end = self._fitting(text, width, size, bold)
            if (space := text.rfind(" ", end // 2, end + 1)) > 0:
                end = space
            full.append(text[:end])
            text = text[end:].lstrip()
        return [*full, self.shortened(text, width, size, bold)]

    def _fitting(self, text: str, width: float, size: float, bold: bool) -> int:
        """The length of the longest beginning that fits and keeps each mark with its letter."""
        ends = [
            at
            for at, each in enumerate(text)
            if unicodedata.category(each)[0] != "M"
            and each not in _BEGINS_NO_ROW
            and text[at - 1] not in _ENDS_NO_ROW
        ]
        fit = bisect_right(ends, width, key=lambda end: self.width_of(text[:end], size, bold))
        return ends[fit - 1] if fit else 0
