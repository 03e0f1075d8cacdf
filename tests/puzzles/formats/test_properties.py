from random import Random

import pytest

from puzzles.formats import FORMATS, Entry, FormatError, read_all, read_one, write, write_all
from tests.puzzles.formats.samples import puzzles_for, random_variant, told

pytestmark = pytest.mark.parametrize("name", FORMATS)

SPLINTERS = [
    *"0123456789./,;:~_-#%&?=|\"'[]{}()\\ \t\n\rqxzRC",
    *["\0", "\ud800", "²", "٣", "５", "é", "\u202e", "\x85", "\n\n", "9" * 5000, "[" * 2000],
    *["true", "null", "1e999", "NaN", "-1", "2.5", '""', "[]", "{}", "%00", "%ff", "sudoku\n"],
    *["P", "parks\n", "\nRegions:\n"],
]


def mangled(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 1, 1, 2, 10, len(text)])
        middle = rng.choice(["", rng.choice(SPLINTERS), rng.choice(SPLINTERS), text[start:end] * 2])
        text = text[:start] + middle + text[end:]
    return text


def test_a_puzzle_comes_back_as_it_was_written(name):
    for puzzle in puzzles_for(name, Random(1), 60):
        assert read_one(write(puzzle, name), told(name)).puzzle == puzzle


def test_a_file_comes_back_as_it_was_written(name):
    puzzles = puzzles_for(name, Random(2), 60)
    for asked in (name, told(name)):
        assert [entry.puzzle for entry in read_all(write_all(puzzles, name), asked)] == puzzles


def test_mangled_text_gives_puzzles_or_clear_errors(name):
    rng = Random(3)
    texts = [write_all(puzzles_for(name, rng, rng.randint(1, 2)), name) for _ in range(20)]
    texts += [write_all(puzzles_for(name, rng, 2, random_variant), name) for _ in range(10)]
    causes = []
    for _ in range(400):
        text = mangled(rng.choice(texts), rng)
        data = rng.choice([text, text.encode(rng.choice(["utf-8", "utf-16"]), "surrogatepass")])
        try:
            results = read_all(data, rng.choice([name, None]))
        except FormatError as error:
            causes.append(str(error))
            continue
        for result in results:
            assert 1 <= result.line <= text.count("\n") + text.count("\r") + 1
            if isinstance(result, Entry):
                assert read_one(write(result, "json").encode()).puzzle == result.puzzle
                assert "\0" not in result.title
            else:
                causes.append(result.cause)
    assert len(causes) > 100
    for cause in causes:
        assert cause.encode().endswith(b".")
        assert len(cause) < 500
        assert "\0" not in cause
