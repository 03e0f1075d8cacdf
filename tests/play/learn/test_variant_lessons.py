"""The lesson for each variant."""

import re

import pytest
from django.utils.html import escape

from play.learn import catalogue, examples
from play.learn.variant_lessons import VARIANT_LESSONS, VariantLesson
from play.models import Game
from puzzles.engine import Technique, Variant, count_solutions
from puzzles.engine.clues import CLUE_KINDS
from puzzles.engine.ruleset import ruleset
from tests import samples
from tests.puzzles.engine.test_rulesets import FirstPlusCount

pytestmark = pytest.mark.django_db


def press(client, address, label):
    """Posts the form that has this button."""
    forms = re.findall(r"<form.*?</form>", client.get(address).text, re.DOTALL)
    (form,) = (each for each in forms if label in each)
    return client.post("/", dict(re.findall(r'name="(\w+)" value="(\w+)"', form)))


def test_the_learn_page_leads_to_a_lesson_for_every_other_variant(client):
    index = client.get("/learn/").text
    for variant in set(Variant) - {Variant.SKYSCRAPERS, Variant.SUDOKU, Variant.OTHER}:
        assert f'href="/learn/rules/{variant}/"' in index
        assert VARIANT_LESSONS[variant].rules.variant is variant


@pytest.mark.parametrize("lesson", VARIANT_LESSONS.values(), ids=VARIANT_LESSONS)
def test_a_lesson_shows_its_rule_and_techniques_and_deals_an_easy_puzzle(client, submit, lesson):
    page, rules = client.get(lesson.url).text, lesson.rules
    assert not submit.called
    assert lesson.lessons
    for each in lesson.lessons:
        assert escape(str(each.why)) in page
        assert f'href="{each.practice_url}"' in page
        assert f'href="{lesson.url}"' in client.get(each.url).text
        assert lesson.applies_to(samples.one_position(each.technique).puzzle.rules)

    made, sent = examples.sample(rules, 1), client.get(f"/learn/rules/{lesson.slug}.json").json()
    assert (made.puzzle.rules, count_solutions(made.puzzle).solutions) == (rules, (made.solution,))
    assert all(sent["puzzle"]["clues"])
    assert sent["puzzle"]["rules"]["sentence"] == rules.sentence

    samples.stored(samples.fresh(rules.size, "easy", rules.variant))
    assert press(client, lesson.url, "Play an easy one").status_code == 302
    game = Game.objects.get()
    assert (game.puzzle.value.variant, game.level) == (rules.variant, "easy")


def test_the_learn_page_deals_a_first_puzzle_with_every_clue(client):
    assert press(client, "/learn/", "For small children").status_code == 302
    puzzle = Game.objects.get().puzzle.value
    assert (puzzle.size, all(puzzle.clues)) == (3, True)


def test_a_further_kind_of_clue_needs_one_entry(client, submit, monkeypatch):
    monkeypatch.setitem(CLUE_KINDS, FirstPlusCount.name, FirstPlusCount())
    rules = ruleset(4, clue=FirstPlusCount.name)
    entry = VariantLesson("plus", rules, "Plus", "The first height and the count.", ("Add them.",))
    monkeypatch.setitem(VARIANT_LESSONS, "plus", entry)
    assert entry.url in client.get("/learn/").text
    page = client.get(entry.url).text
    assert "Add them." in page
    assert "Play an easy one" not in page, "it has no shelf"
    assert client.get("/learn/rules/plus.json").json()["puzzle"]["rules"]["clue"] == rules.clue


@pytest.mark.parametrize(
    ("parts", "source"),
    [
        ({}, None),
        ({"diagonals": True}, None),
        ({"parks": 2, "diagonals": True}, "parks"),
        ({"clue": "sum"}, "sum"),
        ({"parks": 1, "clue": "sum"}, "sum"),
    ],
)
def test_the_tip_for_a_technique_is_one_that_holds_under_the_rules(client, parts, source):
    lesson = catalogue.LESSONS[Technique.TOO_CLOSE]
    wanted = VARIANT_LESSONS[source].changes[lesson.technique] if source else lesson.look_for
    assert catalogue.tip(lesson, ruleset(5, **parts)) == wanted
    assert escape(str(wanted)) in client.get(lesson.url).text
