from collections import Counter
from pathlib import Path

import pytest

from puzzles.engine.geometry import SIDES
from puzzles.formats import FORMATS, FormatError, read_all, read_one, to_dict, write
from tests.corpus import FOLDER, needs_corpus, puzzle_of, records
from tests.puzzles.formats.samples import told

pytestmark = needs_corpus

PLAYED = ("parks", "diagonals", "parks+diagonals")
CAUSES = {
    "size over 9": ["sizes run from 3×3 to 9×9"],
    "not square": ["not square"],
    "hidden skyscraper": ["HiddenSkyscraper"],
    "digits 0-8": ["digits “0-8”"],
    "extra constraints": ["rules that are not played here: “"],
}


def to_be_told(record):
    return record["format"] if record["format"] in ("clockwise", "sides") else None


def test_every_original_reads_to_its_puzzle():
    published = [record for record in records() if "original" in record]
    assert len(published) > 400
    for record in published:
        for name in (record["format"], to_be_told(record)):
            assert read_one(record["original"], name).puzzle == puzzle_of(record), record["id"]


def test_the_corpus_is_itself_a_file_of_our_json():
    entries = read_all(Path(FOLDER, "puzzles.jsonl").read_bytes())
    assert [entry.puzzle for entry in entries] == [puzzle_of(record) for record in records()]


def test_other_rules_are_refused_by_name():
    others = [each for each in records("other-rules.jsonl") if each["variant"] not in PLAYED]
    assert len(others) > 20
    for record in others:
        for name in (record["format"], None):
            with pytest.raises(FormatError) as refusal:
                read_one(record["original"], name)
            for cause in CAUSES[record["variant"]]:
                assert cause in str(refusal.value), record["id"]


def test_the_file_of_other_rules_is_refused_line_by_line():
    results = read_all(Path(FOLDER, "other-rules.jsonl").read_bytes())
    for result, record in zip(results, records("other-rules.jsonl"), strict=True):
        assert ("no “size”" if record["variant"] in PLAYED else record["variant"]) in result.cause


def test_every_ruleset_is_read_as_recorded_and_comes_back_from_each_format_that_holds_it():
    cases, published, held = records("rulesets.jsonl"), set(), Counter()
    for record, entry in zip(
        cases, read_all(Path(FOLDER, "rulesets.jsonl").read_bytes()), strict=True
    ):
        written = to_dict(entry.puzzle)
        assert written.get("rules", {}) == {
            key: part for key, part in record["rules"].items() if part
        }
        assert all(written[side] == record[side] for side in SIDES)
        if "original" in record:
            published.add(record["id"])
            assert read_one(record["original"]).puzzle == entry.puzzle, record["id"]
            assert write(entry, record["format"]) == record["original"]
        for name in FORMATS:
            try:
                text = write(entry.puzzle, name)
            except FormatError:
                continue
            held[name] += 1
            assert read_one(text, told(name)).puzzle == entry.puzzle, (record["id"], name)
    assert published == {r["id"] for r in records("other-rules.jsonl") if r["variant"] in PLAYED}
    assert held["json"] == held["text"] == len(cases)
