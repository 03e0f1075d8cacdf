import gzip
import json

import pytest

from puzzles.formats import (
    MAX_BYTES,
    MAX_PUZZLES,
    FormatError,
    limits,
    lzstring,
    read_all,
    read_one,
    write,
)
from tests.puzzles.formats.samples import SMALL

LINE = write(SMALL, "towers") + "\n"


def test_a_file_holds_up_to_the_limit_of_puzzles():
    entries = read_all(LINE * MAX_PUZZLES)
    assert (len(entries), entries[-1].line, entries[-1].puzzle) == (10_000, 10_000, SMALL)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: "\ufeff \n\n", "empty"),
        (lambda: "[]", "empty"),
        (lambda: bytes(MAX_BYTES + 1), "larger than 32 MB"),
        (lambda: "\n" * (limits.MAX_LINES + 1), "2,000,000 lines"),
        (lambda: LINE * (MAX_PUZZLES + 1), "10,000 puzzles"),
        (lambda: "[" + "{}," * 100_000, "10,000 puzzles"),
        (lambda: "# word\n" * (limits.MAX_NOTES + 1), "hold no puzzle"),
        (lambda: "[" * 100_000, "nested more than 32"),
        (lambda: '{"a":' * 100_000, "runs past"),
        (lambda: gzip.compress(LINE.encode()), "gzip"),
        (lambda: b"PK\x03\x04rest", "XLSX"),
        (lambda: bytes(100), "Save it as UTF-8"),
        (lambda: bytes(range(256)), "Save it as UTF-8"),
        (lambda: f"「摩天楼」\n{LINE}".encode("cp932"), "Save it as UTF-8"),
    ],
)
def test_a_whole_file_is_refused(make, cause):
    with pytest.raises(FormatError, match=cause):
        read_all(make())


def test_deep_nesting_costs_only_its_own_puzzle():
    deep, entry = read_all('{"a":' + "[" * 5000 + "]" * 5000 + "}\n" + LINE)
    assert "nested more than 32" in deep.cause
    assert entry.puzzle == SMALL


def test_decompression_stops_at_its_limit():
    packed = lzstring.compress(json.dumps({"size": 9, "title": "a" * 50_000}))
    with pytest.raises(FormatError, match=f"more than {50 * len(packed):,} characters"):
        read_one(f"https://f-puzzles.com/?load={packed}")


def test_one_puzzle_has_a_smaller_limit_than_a_file():
    with pytest.raises(FormatError, match="at most 262,144"):
        read_one(LINE + " " * limits.MAX_PUZZLE_LENGTH)
