"""Practice accepts exactly the moves that its technique justifies."""

import json
from unittest import mock

import pytest

from play.learn import example_cache, examples, views
from puzzles.engine import Technique
from puzzles.engine.wording.screens import MOST_WORDS
from tests.play.learn.brute_force import BruteForce

POSITIONS = 8


@pytest.mark.parametrize("technique", Technique)
def test_the_answers_are_those_that_brute_force_finds(rf, technique):
    for number in range(1, 3 if technique in examples._RARE else POSITIONS + 1):
        made = examples.exercise(technique, number)
        with mock.patch.object(example_cache, "exercise", return_value=made):
            sent = json.loads(views.exercise(rf.get("/"), technique, number).content)
        board = BruteForce(made.position.puzzle, sent["heights"], sent["notes"])
        placed = {tuple(each) for answer in sent["answers"] for each in answer["placements"]}
        struck = {tuple(each) for answer in sent["answers"] for each in answer["removals"]}
        assert all(sent["solution"][cell] == height for cell, height in placed)
        assert all(sent["solution"][cell] != height for cell, height in struck)

        found = board.findings(technique)
        true = {(cell, height) for cell, height in found if sent["solution"][cell] == height}
        assert struck == found - true, number
        assert placed == true | (board.singles(struck) - board.singles()), number
        for answer in sent["answers"]:
            assert_argues_for_itself(answer, sent["solution"])


def assert_argues_for_itself(answer, solution):
    """An explanation ends on what its answer does, and on the way says nothing that is false."""
    screens = [screen for scene in answer["scenes"] for screen in scene["screens"]]
    assert screens[-1]["placed"] == answer["placements"]
    assert sorted(screens[-1]["struck"]) == sorted(answer["removals"])
    for screen in screens:
        assert len(screen["text"].split()) <= MOST_WORDS
        assert all(solution[cell] == height for cell, height in screen["placed"])
        assert all(marks >> solution[cell] - 1 & 1 for cell, marks in screen["candidates"])
