"""Names and chat are one short line of plain text."""

import unicodedata

from play.game.refusal import Reason, require

MAX_NAME = 24
MAX_LINE = 280

# Embeddings, overrides and isolates would reorder the text around a name.
_DIRECTION_CONTROLS = {*range(0x202A, 0x202F), *range(0x2066, 0x206A)}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def clean(text: str, limit: int) -> str:
    """The text on one line without control characters. Refused if it shows nothing, or is long."""
    text = "".join(
        character
        for character in " ".join(unicodedata.normalize("NFC", text).split())
        if unicodedata.category(character) not in ("Cc", "Cs")
        and ord(character) not in _DIRECTION_CONTROLS
    ).strip()
    visible = any(unicodedata.category(ch)[0] in "LNPS" for ch in text if ch not in _BLANK_LETTERS)
    require(visible and len(text) <= limit, Reason.BAD_TEXT)
    return text
