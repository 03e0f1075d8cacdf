"""Pasting a puzzle at /open/."""

import dataclasses
import html

import pytest

from play.models import Room
from puzzles import formats
from puzzles.engine.puzzle import Puzzle
from tests import samples

pytestmark = pytest.mark.django_db

EMPTY = Puzzle(4, (0,) * 16, (0,) * 16)


def as_json(**changes):
    return formats.write(dataclasses.replace(EMPTY, **changes), "json")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4:1/2/3", "16"),
        ("</textarea><script>alert(1)</script>", "puzzle"),
        (as_json(), "several solutions: row"),
        (as_json(clues=(1, 1) + (0,) * 14), "no solution"),
        (as_json(givens=(2, 2) + (0,) * 14), "no solution: row 1 holds 2 more than once"),
        ("x" * 100_001, "at most 100000 characters"),
    ],
    ids=["malformed", "hostile", "several", "none", "repeat", "long"],
)
def test_a_refusal_names_its_cause_and_keeps_the_text(client, text, cause):
    response = client.post("/open/", {"puzzle": text, "mode": "solo"})
    assert cause in response.context["form"].errors["puzzle"][0]
    assert f"{html.escape(text)}</textarea>" in response.text
    assert not Room.objects.exists()


@pytest.mark.parametrize("name", ["json", "towers", "puzzlink", "text"])
def test_a_pasted_puzzle_is_stored_once_and_opens_a_room(client, name):
    made = samples.sample(5, "hard")
    for mode in ("solo", "coop"):
        response = client.post("/open/", {"puzzle": formats.write(made.puzzle, name), "mode": mode})
        assert response.url == Room.objects.get(mode=mode).get_absolute_url()
    (puzzle,) = {room.games.get().puzzle for room in Room.objects.all()}
    assert (puzzle.value, puzzle.solution_grid, puzzle.level) == (
        made.puzzle,
        made.solution,
        "hard",
    )
