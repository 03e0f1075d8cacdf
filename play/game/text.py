"""Names and chat are one short line of plain text."""

import re
import unicodedata

from play.game.refusal import Reason, require

MAX_NAME = 24
MAX_LINE = 280

# Embeddings, overrides and isolates would reorder the text around a name.
_DIRECTION_CONTROLS = {*range(0x202A, 0x202F), *range(0x2066, 0x206A)}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
# What stands in for a space, and marks that draw nothing.
_SPACING = re.compile("[-_.\u2010-\u2015\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def clean(text: str, limit: int) -> str:
    """The text on one line without control characters. Refused if it shows nothing, or is long."""
    text = "".join(
        character
        for character in " ".join(unicodedata.normalize("NFC", text).split())
        if unicodedata.category(character) not in ("Cc", "Cs")
        and ord(character) not in _DIRECTION_CONTROLS
    ).strip()
    require(is_visible(text) and len(text) <= limit, Reason.BAD_TEXT)
    return text


def is_visible(text: str) -> bool:
    return any(unicodedata.category(ch)[0] in "LNPS" for ch in text if ch not in _BLANK_LETTERS)


def name_key(name: str) -> str:
    """Equal for names that differ only in capitals, width, spacing or what does not show."""
    shown = "".join(character for character in name if character not in _BLANK_LETTERS)
    return "".join(
        character
        for character in unicodedata.normalize("NFKC", shown).casefold()
        if unicodedata.category(character)[0] not in "CZ" and not _SPACING.match(character)
    )
