"""From a file's bytes to its lines."""

import chardet

from puzzles.engine.i18n import gettext as _
from puzzles.formats.entry import FormatError
from puzzles.formats.limits import MAX_BYTES, MAX_LINES

# A title is too short to tell one code page from another, so only the commonest is offered.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_SIGNATURES = {
    b"PK\x03\x04": "ZIP, XLSX, ODS",
    b"\xd0\xcf\x11\xe0": "XLS, DOC",
    b"\x1f\x8b": "gzip",
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
}
_INVISIBLE = "\ufeff\u200b\x1a"  # marks of joined files, mailers' break points, DOS's end of file


def lines_of(data: str | bytes) -> list[str]:
    if len(data) > MAX_BYTES:
        message = _("The file is larger than {limit} MB.")
        raise FormatError(message.format(limit=MAX_BYTES // 2**20))
    text = data if isinstance(data, str) else _decode(data)
    for character in _INVISIBLE:
        text = text.replace(character, "")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise FormatError(_("The file has more than {limit:,} lines.").format(limit=MAX_LINES))
    return text.split("\n")


def _decode(data: bytes) -> str:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            message = _("This file is not plain text ({kind}). Save it as text or CSV.")
            raise FormatError(message.format(kind=kind))
    encoding = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise FormatError(
            _("The file is not text in an encoding that can be told. Save it as UTF-8.")
        )
    return data.decode(encoding, "replace")
