"""Read and write puzzles in the formats that people exchange. See docs/formats.md."""

from puzzles.formats.catalogue import FORMATS, write, write_all
from puzzles.formats.entry import Entry, FormatError, Membership, Unreadable
from puzzles.formats.limits import MAX_BYTES, MAX_PUZZLES
from puzzles.formats.native import to_dict
from puzzles.formats.reading import read_all, read_one
from puzzles.formats.values import PARK, to_rows

__all__ = [
    "FORMATS",
    "MAX_BYTES",
    "MAX_PUZZLES",
    "PARK",
    "Entry",
    "FormatError",
    "Membership",
    "Unreadable",
    "read_all",
    "read_one",
    "to_dict",
    "to_rows",
    "write",
    "write_all",
]
