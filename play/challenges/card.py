"""The picture in a link's preview: the time to beat, beside a grid with every clue hidden.

It is drawn from the size and the time alone, so it cannot spoil a puzzle. It has no words, so it
serves every language.
"""

import io
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from puzzles.printing import fonts

WIDTH, HEIGHT = 1200, 630
_SCALE = 2  # Pillow's shapes have hard edges, so it is drawn large and then reduced
_NIGHT, _TOWER, _CELL, _INK, _LIT = "#101124", "#1a1c35", "#2e2a5e", "#eeedf8", "#ffc857"
_SKYLINE = (3, 5, 2, 6, 4, 1, 5, 3, 6, 2, 4, 5, 1, 4, 3)


@lru_cache(maxsize=64)
def draw(size: int, time: str) -> bytes:
    image = Image.new("RGB", (_SCALE * WIDTH, _SCALE * HEIGHT), _NIGHT)
    pen = ImageDraw.Draw(image)
    step = WIDTH / len(_SKYLINE)
    for at, storeys in enumerate(_SKYLINE):
        pen.rectangle(_box(at * step + 4, HEIGHT - 26 * storeys, step - 8, HEIGHT), _TOWER)
    _grid(pen, size, left=60, top=75, side=480)
    _stopwatch(pen, 870, 150)
    _text(pen, time, 870, 325, min(200, 960 / len(time)), _LIT)
    _text(pen, f"{size} × {size}", 870, 470, 56, _INK)
    png = io.BytesIO()
    image.reduce(_SCALE).save(png, "PNG")
    return png.getvalue()


def _grid(pen: ImageDraw.ImageDraw, size: int, left: float, top: float, side: float) -> None:
    pitch, edges = side / (size + 2), (0, size + 1)
    for row in range(size + 2):
        for column in range(size + 2):
            x, y = left + column * pitch, top + row * pitch
            if row not in edges and column not in edges:
                pen.rounded_rectangle(_box(x + 3, y + 3, pitch - 6, pitch - 6), pitch / 4, _CELL)
            elif (row in edges) != (column in edges):
                _text(pen, "?", x + pitch / 2, y + pitch / 2, pitch * 0.55, _INK)


def _stopwatch(pen: ImageDraw.ImageDraw, x: float, y: float) -> None:
    pen.ellipse(_box(x - 44, y - 44, 88, 88), outline=_INK, width=8 * _SCALE)
    for bar in ((x - 16, y - 62, 32, 8), (x - 4, y - 26, 8, 30)):
        pen.rounded_rectangle(_box(*bar), 4 * _SCALE, _INK)


def _text(pen: ImageDraw.ImageDraw, text: str, x: float, y: float, size: float, ink: str) -> None:
    font = ImageFont.truetype(fonts.BOLD, _SCALE * size)
    pen.text((_SCALE * x, _SCALE * y), text, ink, font, anchor="mm")


def _box(x: float, y: float, width: float, height: float) -> list[float]:
    return [_SCALE * each for each in (x, y, x + width, y + height)]
