"""A finished game's replay and review, in Chromium."""

import re
from random import Random

from django.db import transaction
from playwright.sync_api import expect

from play.game import commands as c
from puzzles.engine import Level, hint_stages, next_hint
from puzzles.engine.positions import sketch
from puzzles.engine.ruleset import ruleset
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.pages import enter, expect_heights, expect_solved, open_puzzle
from tests.solvers import Entry, Table, steady


def test_a_solver_goes_from_their_game_to_its_review(site, visitor):
    made, page = samples.sample(), visitor(site)
    open_puzzle(page, samples.text_of(made))
    (cell, height), *_ = blanks = samples.blanks(made)
    enter(page, [(cell, height % 4 + 1), *blanks], 4)
    expect_solved(page)
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", name="Your solve")).to_be_visible()
    expect(page.locator(".moment").filter(has_text="First mistake")).to_contain_text(
        f"This cell is {height}, not {height % 4 + 1}."
    )
    page.get_by_role("slider", name="Time").press("End")
    expect_heights(page.locator("#solve"), blanks, 4)


def test_a_race_with_parks_and_diagonals_is_replayed_under_its_rules(site, visitor):
    rules = ruleset(5, parks=1, diagonals=True)
    made = sketch(rules, Level.MEDIUM, Random(1))
    solve = steady(made, delays={3: 40_000})
    with transaction.atomic():
        table = Table(made, "race", players=2).enter(solve, solve)
    page = visitor(site, phone=True)
    page.goto(f"{table.url}#t={next(each.time for each in solve if each.height == rules.park)}")
    expect(page.locator("#caption")).to_contain_text("Entered a park in")
    expect(page.locator("#solve [data-latest]")).to_have_accessible_name(re.compile(": park"))
    expect(page.get_by_text(rules.sentence)).to_be_visible()
    expect(page.locator("#path")).to_be_visible()
    page.get_by_role("slider", name="Time").press("End")
    expect(page.locator(".wall .cell .park:visible")).to_have_count(10)
    assert page.evaluate("document.documentElement.scrollWidth <= 360")


def test_a_hint_is_replayed_a_screen_at_a_time(site, visitor):
    made, page = samples.sample(), visitor(site)
    hint = next_hint(made.puzzle, made.solution, made.puzzle.givens, [0] * 16)
    screens = hint_stages(made.puzzle, hint).argument
    open_puzzle(page, samples.text_of(made))
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_role("button", name="Tell me more")).to_be_visible()
    enter(page, samples.blanks(made), 4)
    expect_solved(page)
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#path")).to_be_visible()
    page.keyboard.press("ArrowRight")
    shown = page.get_by_role("group", name="Hint")
    for number, screen in enumerate(screens):
        if number:
            shown.get_by_role("button", name="Next step").click()
        expect(shown.locator("p")).to_have_text(screen.text)
        expect(page.locator("#solve .reason.cell")).to_have_count(len(screen.cells))
    page.keyboard.press("ArrowRight")
    expect(shown).to_be_hidden()


def test_the_replay_plays_and_steps_and_the_review_moves_it(site, visitor):
    made = samples.sample()
    solve = steady(made, delays={6: 40_000, 9: 10_000})
    error = Entry(solve[8].time + 2_000, solve[9].cell, solve[9].height % 4 + 1)
    with transaction.atomic():
        table = Table(made, "coop", players=2).enter([*solve[::2], error], solve[1::2])
    page = visitor(site)
    page.clock.install()
    page.goto(table.url)
    board, now = page.locator("#solve"), page.locator("#now")
    expect(page.locator("#brief")).to_contain_text("cost most: 40 s in 1 stall")

    page.keyboard.press("ArrowRight")
    expect_heights(board, [solve[0][1:], (solve[1].cell, 0)], 4)
    expect(page.locator("#announcements")).to_contain_text(f"Entered {solve[0].height} in")
    page.keyboard.press("Shift+ArrowRight")
    expect(now).to_contain_text("0:14 /")
    page.keyboard.press("ArrowLeft")
    expect(now).to_contain_text("0:12 /")

    stall = page.locator('.moment[data-kind="stall"]')
    stall.get_by_role("button", name="Watch at 0:24").click()
    expect(page.get_by_role("slider", name="Time")).to_be_focused()
    lesson = stall.get_by_role("link", name="Lesson:").get_attribute("href")
    assert stall.get_by_role("link", name="Practise").get_attribute("href") == f"{lesson}practice/"
    expect(page.locator("#engine .cell:is(.reason, .target)").first).to_be_visible()

    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 600)
    page.keyboard.press("+")
    page.keyboard.press("Space")
    page.clock.run_for(1_070)
    page.get_by_role("button", name="Pause").press("Enter")
    page.clock.run_for(1_000)
    expect(now).to_contain_text("0:32 /")  # a second, at eight times the pace
    page.clock.resume()

    page.locator('.moment[data-kind="mistake"]').get_by_role("button", name="Watch").click()
    expect(board.locator("[data-wrong]")).to_have_attribute("data-height", str(error.height))
    page.get_by_text("Every placement").click()
    page.evaluate("scrollTo(0, 0)")
    assert_accessible(page)

    page.get_by_role("button", name="Play").click()
    page.clock.fast_forward(500)
    page.get_by_role("slider", name="Time").press("End")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect_heights(board, samples.blanks(made), 4)


def test_a_race_shows_its_boards_side_by_side_on_a_phone(site, visitor):
    made = samples.fresh()
    quick, slow = steady(made, 2_000), steady(made, delays={2: 30_000})
    with transaction.atomic():
        table = Table(made, "race", players=14).enter(slow, quick, *[slow[:1]] * 12)
        table.do(120_000, c.Stop)
    page = visitor(site, phone=True)
    page.goto(f"{table.url}#t=8000")
    tiles = page.locator(".wall > li")
    expect(tiles).to_have_count(12)
    assert tiles.nth(0).bounding_box()["y"] == tiles.nth(1).bounding_box()["y"]
    expect(tiles.nth(0)).to_contain_text(f"4 of {len(quick)}")
    expect(tiles.nth(1)).to_contain_text(f"2 of {len(quick)}")

    tiles.nth(1).get_by_role("link").tap()
    expect(page).to_have_url(re.compile(r"\?seat=1#t=8000$"))
    expect(page.locator("#solve-title")).to_contain_text(table.users[0].display_name)
    expect(page.locator('.moment[data-kind="stall"]')).to_be_visible()
    assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [360, 360]
    assert_accessible(page)

    page.get_by_role("navigation", name="More boards").get_by_role("link", name="2").tap()
    expect(tiles).to_have_count(2)
    expect(page.locator("#now")).to_contain_text("0:08 /")
