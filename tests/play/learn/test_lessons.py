"""Lessons, their examples and their practice."""

from datetime import timedelta
from unittest import mock

import msgspec
import pytest
from django.utils import timezone
from django.utils.html import escape

from play.learn import example_cache, examples
from play.learn.catalogue import LESSONS
from play.learn.lessons import LADDER
from play.learn.variant_lessons import VARIANT_LESSONS
from puzzles import engine
from puzzles.engine import (
    GenerationError,
    Puzzle,
    Technique,
    Variant,
    fingerprint,
    hint_stages,
    is_solved,
    next_hint,
)
from puzzles.models import Embargo
from puzzles.workers import pool
from tests.samples import one_position

pytestmark = pytest.mark.django_db


def test_every_technique_has_one_lesson_and_the_ladder_is_in_order(client):
    taught = [*LADDER, *(each for variant in VARIANT_LESSONS.values() for each in variant.lessons)]
    assert sorted(each.technique for each in taught) == sorted(Technique)
    assert list(LADDER) == sorted(LADDER, key=lambda each: each.technique.rank)
    index = client.get("/learn/").text
    for each in LADDER:
        assert f'href="/learn/{each.technique}/"' in index


@pytest.mark.parametrize("technique", Technique)
def test_a_lesson_needs_no_engine_and_its_boards_show_its_technique(client, submit, technique):
    page = client.get(f"/learn/{technique}/").text
    assert escape(str(LESSONS[technique].why)) in page
    assert f'href="/learn/{technique}/practice/"' in page
    assert client.get(f"/learn/{technique}/practice/").status_code == 200
    assert not submit.called

    position = one_position(technique)
    hint = next_hint(position.puzzle, position.solution, position.grid, position.notes)
    argument = msgspec.json.encode(hint_stages(position.puzzle, hint).argument)
    _opening, shown = client.get(f"/learn/{technique}/example.json").json()["scenes"]
    assert (shown["title"], shown["screens"]) == (technique.title, msgspec.json.decode(argument))
    assert shown["heights"] == list(position.grid)

    exercise = client.get(f"/learn/{technique}/practice/1.json").json()
    solution = exercise["solution"]
    assert exercise["answers"][0]["scenes"] == [shown]
    for answer in exercise["answers"]:
        struck = answer["removals"]
        assert answer["placements"] or struck
        for cell, height in answer["placements"]:
            assert (exercise["heights"][cell], solution[cell]) == (0, height)
        for cell, height in struck:
            assert solution[cell] != height
            assert exercise["notes"][cell] >> height - 1 & 1, "there is a note to switch off"


@pytest.mark.parametrize(("variant", "size"), [("skyscrapers", 4), ("sudoku", 6)])
def test_the_rules_are_shown_on_a_solved_puzzle(client, submit, variant, size):
    sent = client.get(f"/learn/rules/{variant}.json").json()
    assert sent["puzzle"]["rules"]["variant"] == variant
    shown = Puzzle.of(
        Variant(variant).rules(size), sent["puzzle"]["clues"], sent["puzzle"]["givens"]
    )
    assert is_solved(shown, sent["solution"])


def test_a_seed_that_finds_no_position_is_passed_over(monkeypatch):
    position = one_position(Technique.TOO_CLOSE)
    search = mock.Mock(side_effect=[GenerationError(), position, GenerationError(), position])
    monkeypatch.setattr(examples, "position_needing", search)
    assert examples.exercise(Technique.TOO_CLOSE, 1).position == position


def test_a_board_is_made_once_and_practice_positions_differ(client):
    with mock.patch.object(pool.PAGES, "submit", wraps=pool.PAGES.submit) as spy:
        got = [client.get(f"/learn/too-close/practice/{n}.json").json() for n in (1, 2, 1)]
    assert got[0] == got[2] != got[1]
    assert spy.call_count == 2


def test_a_board_that_an_earlier_ladder_made_is_not_served(client, submit):
    with mock.patch.object(engine, "VERSION", engine.VERSION - 1):
        client.get("/learn/too-close/example.json")
    assert submit.call_count == 1
    client.get("/learn/too-close/example.json")
    assert submit.call_count == 2


def test_a_lesson_never_shows_a_puzzle_under_embargo(client, submit):
    usual = client.get("/learn/rules/skyscrapers.json").json()
    mark = fingerprint(examples.sample(Variant.SKYSCRAPERS.rules(4), 1).puzzle)
    Embargo.objects.create(holder="x", fingerprint=mark, until=timezone.now() + timedelta(hours=1))
    assert client.get("/learn/rules/skyscrapers.json").json()["puzzle"] != usual["puzzle"]


@pytest.mark.parametrize(
    "tail",
    [
        "guessing/",
        "guessing/practice/",
        "guessing/example.json",
        "rules/kakuro.json",
        "rules/kakuro/",
        "rules/other.json",
        "fish/practice/0.json",
        f"fish/practice/{example_cache.EXERCISES + 1}.json",
    ],
)
def test_what_is_not_taught_is_not_found(client, submit, tail):
    assert client.get(f"/learn/{tail}").status_code == 404
    assert not submit.called
