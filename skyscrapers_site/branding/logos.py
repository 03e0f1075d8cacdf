"""From an uploaded picture to the site's logo, and from that to each icon."""

from functools import lru_cache
from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageOps, ImageStat

MAX_BYTES = 2 * 1024 * 1024
MAX_PIXELS = 25_000_000
_SIDE = 512
# By name: the side, the share of it that the logo takes, and whether the corners are round. A phone
# may cut a maskable icon to a circle.
ICONS = {
    "small-64": (64, 1, True),
    "round-192": (192, 1, True),
    "round-512": (512, 1, True),
    "full-180": (180, 1, False),
    "full-512": (512, 0.7, False),
}


def from_upload(file: IO[bytes]) -> bytes:
    """An opaque square, so that it shows on either theme and on paper. No metadata is kept."""
    too_large = _("That picture is too large. It may have at most 25 million pixels.")
    try:
        with Image.open(file, formats=["PNG", "JPEG", "WEBP", "GIF"]) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise ValidationError(too_large)
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError(too_large) from None
    except (OSError, ValueError, SyntaxError):
        message = _("That is not a whole PNG, JPEG, WebP or GIF. Save an SVG as a PNG first.")
        raise ValidationError(message) from None
    if not (visible := picture.getbbox()):
        raise ValidationError(_("That picture is wholly transparent."))
    picture = picture.crop(visible)
    if picture.getchannel("A").getextrema()[0] == 255:
        return _png(_on_tile(picture, _SIDE, 1, picture.getpixel((0, 0))))
    is_light = ImageStat.Stat(picture.convert("L"), picture.getchannel("A")).mean[0] > 200
    return _png(_on_tile(picture, _SIDE, 0.86, "#14143a" if is_light else "white"))


@lru_cache(maxsize=len(ICONS))
def icon(logo: bytes, name: str) -> bytes:
    side, share, is_round = ICONS[name]
    picture = Image.open(BytesIO(logo)).convert("RGBA")
    tile = _on_tile(picture, _SIDE, share, picture.getpixel((0, 0)))
    if is_round:
        corners = Image.new("L", tile.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, _SIDE, _SIDE), _SIDE // 5, fill=255)
        tile.putalpha(corners)
    tile = tile.resize((side, side), Image.Resampling.LANCZOS)
    return _png(tile.quantize(64) if side == 64 else tile)  # every page loads the smallest


def _on_tile(
    picture: Image.Image, side: int, share: float, colour: str | float | tuple[int, ...] | None
) -> Image.Image:
    scale = side * share / max(picture.size)
    width, height = (max(1, round(length * scale)) for length in picture.size)
    tile = Image.new("RGBA", (side, side), colour)
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS)
    tile.alpha_composite(fitted, ((side - width) // 2, (side - height) // 2))
    return tile


def _png(picture: Image.Image) -> bytes:
    written = BytesIO()
    picture.save(written, "PNG")
    return written.getvalue()
