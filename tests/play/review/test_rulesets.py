"""Reviews and replays under every ruleset."""

import re
from functools import cache
from random import Random

import pytest

from play.review.analysis import review
from play.review.findings import Basis
from play.review.moments import Narrator
from play.review.report import report
from puzzles.engine import Level, Variant
from puzzles.engine.positions import PINWHEEL, sketch
from puzzles.engine.ruleset import ruleset
from tests.play.review.test_analysis import attempt, told
from tests.play.review.test_pages import browser_of
from tests.play.review.test_sentences import HARDER, STEADY, said, words
from tests.samples import sample
from tests.solvers import Entry, Table, steady

RULES = {
    "sudoku": Variant.SUDOKU.rules(6),
    "parks": ruleset(5, parks=1),
    "two parks": ruleset(5, parks=2),
    "diagonal": ruleset(5, diagonals=True),
    "irregular": ruleset(5, regions=PINWHEEL),
    "sum": ruleset(5, clue="sum"),
    "mixed": ruleset(5, clue="mixed"),
    "combined": ruleset(5, parks=1, diagonals=True, clue="sum"),
}


@cache
def made_under(name):
    return sketch(RULES[name], Level.MEDIUM, Random(name))


def with_a_slip(entries, index, symbol):
    """The solve, with this symbol tried first in its nth cell."""
    return [*entries, Entry(entries[index].time - 1_000, entries[index].cell, symbol)]


@pytest.mark.parametrize("name", RULES)
def test_a_review_says_and_draws_only_what_is_true(name):
    made, symbols = made_under(name), RULES[name].symbols
    entries = steady(made, delays={3: 60_000})
    findings = review(attempt(made, with_a_slip(entries, 0, entries[0].height % len(symbols) + 1)))
    assert {turn.basis for turn in findings.turns} == {Basis.LOGIC}
    assert [turn.cell for turn in findings.turns if turn.lost] == [entries[3].cell]
    placed = dict(pair for step in findings.path for pair in step.placements)
    assert placed == {cell: symbol for _time, cell, symbol in entries}
    mistake, stall = told(made, findings)
    assert (mistake.kind, stall.kind) == ("mistake", "stall")

    sent = report(Narrator(made.puzzle, made.solution, {}), findings, "medium")
    scenes = [*sent["path"], *mistake.scenes[1:], *stall.scenes]
    assert any(any(scene.notes) for scene in scenes)
    for scene in scenes:
        for cell, marks in enumerate(scene.notes):
            noted = {bit + 1 for bit in range(9) if marks >> bit & 1}
            assert not noted or made.solution[cell] in noted
            assert noted <= set(symbols)
            for house in (house for house in made.puzzle.geometry.houses if cell in house.cells):
                held = [scene.heights[other] for other in house.cells]
                assert all(held.count(s) < RULES[name].times_in_a_house(s) for s in noted)


@pytest.mark.parametrize("name", ["parks", "two parks"])
def test_a_park_is_never_called_a_height(name):
    made, park = made_under(name), RULES[name].park
    entries = steady(made)
    is_park = [entry.height == park for entry in entries]
    lost, gained = is_park.index(True), is_park.index(False)
    for index, symbol, sentence in [
        (lost, 1, "is a park, not 1."),
        (gained, park, f"is {entries[gained].height}, not a park."),
    ]:
        solve = attempt(made, with_a_slip(entries, index, symbol))
        (moment,) = told(made, review(solve))
        assert sentence in moment.scenes[0].screens[0].text
        text = said(solve, "html")
        assert text.count("The park in") == sum(is_park)
        assert not re.search(rf"[Tt]he {park} in", text)


def test_of_two_parks_the_second_is_no_repeat_and_the_third_is_one_too_many():
    made, rules = made_under("two parks"), RULES["two parks"]
    entries, grid, counts = steady(made), list(made.puzzle.givens), {}
    for index, (_time, cell, symbol) in enumerate(entries):
        houses = (house.cells for house in rules.geometry.houses if cell in house.cells)
        if symbol != rules.park:
            counts[max([grid[c] for c in cells].count(rules.park) for cells in houses)] = index
        grid[cell] = symbol
    for parks in (1, 2):
        findings = review(attempt(made, with_a_slip(entries, counts[parks], rules.park)))
        text = " ".join(told(made, findings)[0].sentences)
        assert ("repeated" in text, "one too many" in text) == (False, parks == 2)


def test_no_harder_level_is_suggested_where_none_is_dealt():
    for made, expected in [
        (sample(3), False),
        (made_under("combined"), False),
        (made_under("sum"), True),
    ]:
        text = said(attempt(made, steady(made)))
        assert (STEADY in text, HARDER in text) == (True, expected)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("mode", "name"), [("solo", "sudoku"), ("coop", "two parks"), ("race", "sum")]
)
def test_a_replay_is_sent_its_rules(mode, name):
    made, players = made_under(name), 1 + (mode != "solo")
    table = Table(made, mode, players=players)
    table.enter(*[steady(made)] * (players if mode == "race" else 1))
    client = browser_of(table.users[0])
    assert (
        client.get(table.url).context["data"]["puzzle"]["rules"]["sentence"] == RULES[name].sentence
    )
    assert STEADY in words(client.get(f"{table.url}review.json").json()["brief"])
