"""Sentences and lists in a language that has no spaces."""

import re

from django.utils import translation

from puzzles.engine import generate, solving_path, step_screens
from puzzles.engine.i18n import joined
from puzzles.models import labels


def test_sentences_are_spaced_only_where_their_stop_is_narrow():
    assert joined(["One.", "", "Two."]) == "One. Two."
    assert joined(["一。", "二？", "三。"]) == "一。二？三。"


def test_hints_have_no_spaces_or_latin_commas_and_fit_their_screens():
    puzzles = [
        generate(variant=variant, size=5, level="medium", seed=2).puzzle
        for variant in ("skyscrapers", "parks", "sum", "mixed")
    ]
    with translation.override("ja"):
        steps = [(puzzle, step) for puzzle in puzzles for step in solving_path(puzzle)]
        texts = [screen.text for pair in steps for screen in step_screens(*pair)]
        assert labels.describe("sum", 5, "easy").endswith("5×5、初級")
    assert any(re.search(r"\d、\d、\d", text) for text in texts)
    assert [text for text in texts if re.search("[ ,;]", text) or len(text) > 125] == []
