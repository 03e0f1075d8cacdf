"""Which font draws a character: one of the Noto files that we ship, or else one of the system's."""

import logging
import os
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import uharfbuzz as hb

from puzzles.engine.i18n import gettext as _

logger = logging.getLogger(__name__)

_SHIPPED = Path(__file__).with_name("noto")
REGULAR, BOLD = _SHIPPED / "NotoSans-Regular.ttf", _SHIPPED / "NotoSans-Bold.ttf"
_JAPANESE = _SHIPPED / "NotoSansCJKjp-Regular.otf", _SHIPPED / "NotoSansCJKjp-Bold.otf"
_KANA = re.compile(r"[\u3040-\u30ff]")

_SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "$HOME/.local/share/fonts",
    "$HOME/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "%WINDIR%/Fonts",
    "%LOCALAPPDATA%/Microsoft/Windows/Fonts",
)
_LONGEST = 400  # characters, which is more than any heading has room for
# Soft hyphens, direction controls and variation selectors have no shape of their own.
_INVISIBLE = re.compile(
    r"[\u00ad\u061c\u200b\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\U000e0000-\U000e01ef]"
)
# fpdf2 stops joining Arabic letters at each vowel mark. Words read better without the marks.
_ARABIC_VOWELS = re.compile(r"[\u064b-\u0655\u0670]")


def unprintable(text: str) -> str:
    """The characters that no font here has. They are printed as their code, such as [U+E000]."""
    return "".join(each for each in dict.fromkeys(_plain(text)) if not path_for(each))


def remedy() -> str:
    return _(
        "Install a font that has them on the server, and restart it. "
        "On Debian and Ubuntu, install fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji."
    )


def printable(text: str) -> str:
    text = _plain(text[:_LONGEST])
    if missing := unprintable(text):
        codes = {ord(character): f"[U+{ord(character):04X}]" for character in missing}
        logger.warning("No font has %s, in %a. %s", " ".join(codes.values()), text, remedy())
        return text.translate(codes)[:_LONGEST]
    return text


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    return " ".join(_ARABIC_VOWELS.sub("", _INVISIBLE.sub("", text)).split())


@lru_cache(maxsize=4096)
def path_for(character: str) -> Path | None:
    if unicodedata.category(character) in ("Cc", "Cs"):  # some fonts hold a blank for these
        return None
    for fonts in (_shipped, system):
        for path in fonts():
            if _font(path).get_nominal_glyph(ord(character)):
                return path
    return japanese(character)  # last, since Chinese draws many of the same characters otherwise


def japanese(character: str, bold: bool = False) -> Path | None:
    """The small font that we ship for Japanese, if it has the character."""
    path = _JAPANESE[bold]
    return path if _font(path).get_nominal_glyph(ord(character)) else None


@cache
def _font(path: Path) -> hb.Font:
    return hb.Font(hb.Face(hb.Blob.from_file_path(str(path))))


def _shipped() -> list[Path]:
    return sorted(_SHIPPED.glob("*-Regular.ttf"))


@cache
def system() -> list[Path]:
    """The installed fonts that a PDF can embed, with plain sans-serif faces first."""
    folders = (Path(os.path.expandvars(folder)) for folder in _SYSTEM_FOLDERS)
    paths = filter(_is_usable, (path for each in folders for path in each.rglob("*.[ot]t[fc]")))
    return sorted(
        paths,
        key=lambda path: (
            "Regular" not in path.name,
            "Sans" not in path.name,
            _is_styled(path),
            path,
        ),
    )


def _is_styled(path: Path) -> bool:
    style = _font(path).face.get_name(hb.OTNameIdPredefined.FONT_SUBFAMILY)
    return style not in ("Regular", "Book")


def _is_usable(path: Path) -> bool:
    # A last-resort font claims every character, and draws a box for each.
    if "LastResort" in path.name or not path.is_file() or not os.access(path, os.R_OK):
        return False
    tables = set(_font(path).face.table_tags)
    return tables >= {"OS/2", "post"} and bool(tables & {"glyf", "CFF ", "CBDT"})


def han_language(text: str) -> str | None:
    """Regions draw some Han characters differently, so guess which region's text this is."""
    if _KANA.search(text):
        return "ja"
    if not (han := "".join(re.findall(r"[\u3400-\u9fff]", text))):
        return None
    if re.search(r"[\u1100-\u11ff\uac00-\ud7af]", text):
        return "ko"
    # A region's old encoding holds only the characters that are used there.
    encodings = {"zh-Hans": "gb2312", "ja": "shift_jis", "zh-Hant": "big5"}
    # The first wins a tie, so on a Japanese page that is Japanese.
    languages = ["ja", *encodings] if _KANA.search(_("Play online")) else encodings
    return max(languages, key=lambda language: len(han.encode(encodings[language], "ignore")))
