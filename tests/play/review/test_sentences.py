"""Whatever a review says must be true of the solve."""

import re

import pytest
from django.test import Client

from play.game import commands as c
from play.game.values import Content, Hint
from play.review.analysis import review
from play.review.moments import Narrator
from play.review.report import report
from play.review.timeline import Move
from tests.play.review.test_analysis import EASY, HARD, attempt, guess, told, wrong
from tests.play.review.test_pages import MADE, SOLVE, browser_of
from tests.solvers import Table, steady

ENTRIES = steady(EASY)
BLANKS = len(ENTRIES)
STEADY, HARDER = "A steady solve", "time for a harder level"


def words(html):
    return " ".join(re.sub(r"<[^>]*>", "", html).split())


def said(solve, part="brief", level="easy", **options):
    narrator = Narrator(solve.puzzle, solve.solution, {})
    return words(report(narrator, review(solve, **options), level)[part])


def hint_for(entry, height):
    hint = Hint("step", None, "", (entry.cell,), (), ((entry.cell, height, 0),))
    return Move(entry.time - 1, 1, "hint", hint=hint)


def test_a_harder_level_is_suggested_only_after_a_brisk_solve_below_the_top_level():
    assert HARDER in said(attempt(EASY, ENTRIES))
    for text in (
        said(attempt(EASY, ENTRIES), level="expert"),
        said(attempt(EASY, ENTRIES), level=""),
        said(attempt(EASY, steady(EASY, gap=120_000))),
    ):
        assert STEADY in text
        assert HARDER not in text


def with_a_reset():
    entries = steady(EASY, delays={10: 44_000})
    at = entries[9].time
    reset = Move(at, 1, "reset", tuple((e.cell, Content(0, 0, 1)) for e in entries[:10]))
    return attempt(EASY, entries + [e._replace(time=at + e.time) for e in entries[:10]], reset)


@pytest.mark.parametrize(
    ("solve", "sentence"),
    [
        (attempt(EASY, ENTRIES[:3]), f"unfinished, with 3 of its {BLANKS} blanks right."),
        (
            attempt(EASY, ENTRIES, *(hint_for(entry, entry.height) for entry in ENTRIES)),
            f"Hints filled {BLANKS} of the {BLANKS} blanks.",
        ),
        (attempt(EASY, ENTRIES, hint_for(ENTRIES[2], 0)), "1 hint was taken."),
        (attempt(EASY, steady(EASY, delays={5: 656_000})), "Breaks took 11 min 0 s"),
        (with_a_reset(), "Erasing right entries cost 40 s."),
    ],
    ids=["gave up", "all hints", "a hint about notes", "a break", "a reset"],
)
def test_what_kept_a_solve_from_being_steady_is_said_instead(solve, sentence):
    text = said(solve)
    assert sentence in text
    assert STEADY not in text
    assert HARDER not in text


@pytest.mark.django_db
def test_a_pause_is_a_break():
    table = Table(MADE).enter(SOLVE[:2]).do(9_000, c.Pause, on=True).do(669_000, c.Pause, on=False)
    table.enter([entry._replace(time=entry.time + 660_000) for entry in SOLVE[2:]])
    brief = browser_of(table.users[0]).get(f"{table.url}review.json").json()["brief"]
    assert words(brief).startswith("Breaks took 11 min 0 s")


def test_a_review_that_ran_out_of_budget_claims_nothing_that_it_did_not_look_at():
    assert STEADY not in said(attempt(EASY, ENTRIES), budget=0)
    entries = steady(EASY, delays={5: 60_000})
    solve = attempt(EASY, [wrong(EASY, entries[0], 500), *entries])
    assert said(solve, budget=0).startswith("Stalls cost 1 min 0 s.")
    mistake, stall = told(EASY, review(solve, budget=0))
    assert "no short reason" not in " ".join(mistake.sentences)
    assert stall.scenes[-1].title == "Not reviewed"
    assert "elsewhere" not in stall.sentences[-1]


def test_a_mistake_that_lasted_through_a_break_was_not_taken_back_at_once():
    entries = steady(EASY, delays={5: 660_000})
    (moment,) = told(EASY, review(attempt(EASY, [*entries, wrong(EASY, entries[5], 661_000)])))
    assert (
        moment.sentences[0] == "The board stayed wrong until 11:24: for 0 s, not counting breaks."
    )


def test_one_height_shows_no_pace():
    assert "Usual pace – too few moves to tell" in said(attempt(EASY, ENTRIES[:1]), "html")


def test_a_guess_is_named_in_a_players_words():
    lucky, rest = guess()
    text = said(attempt(HARD, [lucky, *rest]), "html")
    assert "Possible guesses 1" in text
    assert "ladder" not in text


@pytest.mark.django_db
@pytest.mark.parametrize(("mode", "players"), [("coop", 2), ("race", 2), ("race", 13)])
def test_a_removed_member_is_shown_without_their_name(mode, players):
    table = Table(MADE, mode, players=players).do(1, c.Rename, seat=2, name="Rude Name")
    table.enter([], [wrong(MADE, SOLVE[0], 3_000)]).do(2_000, c.Kick, seat=2).enter(SOLVE)
    if players > 2:
        table.do(100_000, c.Stop)
    client = Client()
    page = client.get(f"{table.url}?seat=2").text
    assert "Removed player" in page
    for text in (page, client.get(f"{table.url}review.json?seat=2").text):
        for untrue in ("Rude Name", table.users[1].nickname, "Gave up"):
            assert untrue not in text
