"""The reasons to come back: a front page that remembers, the sprint and the starter path."""

import re

from playwright.sync_api import expect

from play.models import Game, Room
from play.rooms import actions
from play.sprint import course
from puzzles.models import Collection
from tests.browser.axe import assert_accessible
from tests.browser.board import Player, assert_light
from tests.browser.pages import enter, expect_solved
from tests.browser.room import assert_fits
from tests.pacing import paced
from tests.play.sprint.kit import stock_up
from tests.sites import wait_for


def blanks():
    puzzle = Game.objects.latest("pk").puzzle
    return [pair for pair in enumerate(puzzle.solution_grid) if puzzle.givens[pair[0]] == "0"]


def test_a_sprint_survives_a_reload_a_second_tab_and_a_restart(new_site, visitor):
    site = new_site()
    player = Player(visitor(site, phone=True), phone=True)
    page, score = player.page, player.page.locator("#sprint-score")
    page.goto("/")
    page.get_by_role("link", name="Against the clock").click()
    assert_accessible(page)
    assert_fits(page)
    player.press("Start the sprint")
    expect(page.get_by_role("progressbar", name="Making your puzzle")).to_be_visible()
    stock_up()
    expect(page.get_by_role("gridcell")).to_have_count(16)
    expect(page.locator("#time")).to_have_text(re.compile(r"[45]:\d\d"))
    for absent in ("Hint", "Pause", "Room"):
        expect(player.button(absent)).to_be_hidden()
    enter(page, paced(blanks()), 4)
    expect(score).to_have_text("1 solved")
    assert player.grid() == ["...."] * 4
    expect(page.locator("#board :focus")).to_have_count(1)
    assert_accessible(page)
    assert_fits(page)

    left = blanks()
    enter(page, left[:4], 4)
    before = player.saved().grid()
    player.reload()
    assert player.grid() == before
    other = page.context.new_page()
    other.goto("/sprint/")
    other.get_by_role("link", name="Back to your sprint").click()
    expect(other.locator("#sprint-score")).to_have_text("1 solved")

    deadline = Room.objects.get().due_at
    site.kill()
    enter(page, paced(left[4:]), 4)
    site.start()
    expect(score).to_have_text("2 solved")
    expect(other.locator("#sprint-score")).to_have_text("2 solved")
    assert Room.objects.get().due_at > deadline

    player.press("Menu", "End the sprint", "End it")
    expect(page.get_by_role("status").filter(has_text="You solved 2 puzzles.")).to_be_visible()
    expect(page.locator("#standing")).to_contain_text("1st of 1 for the day, if you sign up")
    expect(player.button("Next puzzle")).to_be_hidden()
    assert_accessible(page)
    assert_fits(page)
    page.get_by_role("link", name="Leaderboard", exact=True).click()
    expect(page.get_by_role("row", name="You, unlisted")).to_contain_text("2 puzzles")
    assert_accessible(page)
    assert_fits(page)
    assert "Traceback" not in site.log


def test_the_server_ends_a_sprint_when_its_time_is_up(site, visitor, monkeypatch):
    player = Player(visitor(site))
    page = player.page
    user = Room.objects.get(code=player.open().code).members.get().user
    stock_up(short := {next(iter(course.COURSE)): 2})
    monkeypatch.setattr(actions, "SPRINT_MINUTES", 0)
    player.visit(course.start(user, course.deal(user, short)).get_absolute_url())
    expect(page.get_by_text("Time is up. You solved 0 puzzles.")).to_be_visible()
    expect(page.locator("#time")).to_have_text("0:00")
    expect(player.button("Sprint again")).to_be_visible()
    assert_light(page)
    assert_accessible(page)


def test_a_new_site_has_a_path_and_then_remembers_its_player(new_site, visitor):
    site = new_site(worker=True, SKYSCRAPERS_STARTER_PATH="1")
    wait_for(Collection.objects.exists, 120)
    player = Player(visitor(site, phone=True), phone=True)
    page = player.page
    page.goto("/learn/")
    page.get_by_role("link", name="Follow the starter path").click()
    expect(page.get_by_role("link", name="Read the lesson")).to_have_count(10)
    assert_accessible(page)
    assert_fits(page)
    player.press("Play the next puzzle")
    player.saved()
    enter(page, blanks(), 4)
    expect_solved(page)
    expect(page.get_by_role("link", name="Starter path: Clue of 1")).to_be_visible()

    page.goto("/")
    page.get_by_role("radio", name="Parks").check()
    player.press("Play solo")
    room = player.saved().page.url
    page.goto("/")
    expect(page.get_by_role("heading", name="Welcome back.")).to_be_visible()
    for name in ("dailies left today", "Starter path 1 of 30 solved", "Resume"):
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    expect(player.button("Play solo")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    assert_fits(page)
    page.get_by_role("button", name="Play another").click()
    expect(page.locator("#title")).to_contain_text("Parks")
    assert page.url != room
    page.goto("/")
    page.get_by_role("link", name="Paste", exact=True).click()
    expect(page.get_by_role("heading", name="Paste a puzzle")).to_be_visible()

    page.goto("/sprint/")  # the worker stocks its shelves, which nobody has used yet
    player.press("Start the sprint")
    expect(page.get_by_role("gridcell")).to_have_count(16, timeout=180_000)
