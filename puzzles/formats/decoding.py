"""From a file's bytes to its lines."""

from charset_normalizer import from_bytes

from puzzles.engine.i18n import gettext as _
from puzzles.formats.entry import FormatError
from puzzles.formats.limits import MAX_BYTES, MAX_LINES

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SIGNATURES = {
    b"PK\x03\x04": "ZIP, XLSX, ODS",
    b"\xd0\xcf\x11\xe0": "XLS, DOC",
    b"\x1f\x8b": "gzip",
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
}
_CONTROLS = "\x01\x02\x03\x04\x05\x06\x07\x08"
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
    # A puzzle is too unlike prose for the library's statistics, which take “5×5” for “5Ã—5”. With
    # a sample of one byte it goes by the byte-order mark and by which encoding can decode the file.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=10,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    text = str(match or "").replace("\0", "")  # UTF-16 without a mark has a zero beside each letter
    is_binary = sum(map(text.count, _CONTROLS)) * 10 > len(text)
    if match is None or is_binary:
        raise FormatError(
            _("The file is not text in an encoding that can be told. Save it as UTF-8.")
        )
    return text
