import re
from pathlib import Path

from puzzles.formats import FORMATS, read_one
from tests.puzzles.formats.samples import SMALL

MANUAL = (Path(__file__).parents[3] / "docs" / "formats.md").read_text("utf-8")


def test_the_examples_show_one_puzzle_with_rules_and_then_one_without():
    examples = re.findall(r"```\w+\n(.*?)```", MANUAL, re.S)
    as_json, as_text, *plain = (read_one(example).puzzle for example in examples)
    assert as_json == as_text
    assert list(as_text.rules.parts) == ["parks", "regions", "clue"]
    assert plain == [SMALL] * 6


def test_every_format_is_described():
    assert all(f"`{name}`" in MANUAL for name in FORMATS)
