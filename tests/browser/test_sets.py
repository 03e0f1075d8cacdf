"""A club's contest, and a class's week, on a site whose worker runs."""

import csv
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from play.models import Game, Group, PuzzleSet
from play.models.users import User
from play.sets import windows
from tests import samples
from tests.browser import pages
from tests.browser.axe import assert_accessible
from tests.browser.board import Player
from tests.browser.room import assert_fits
from tests.sites import wait_for


@pytest.fixture
def site(new_site):
    started = new_site(worker=True, SKYSCRAPERS_DAILY_LINEUP="mini:skyscrapers:4:easy")
    yield started
    assert "Traceback" not in started.log, started.log


@pytest.fixture
def account(site, visitor):
    def sign_in(name, **options):
        client, page = Client(), visitor(site, **options)
        client.force_login(User.objects.create_user(name))
        session = client.cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        return page

    return sign_in


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def look(page):
    assert_accessible(page)
    assert_fits(page)


def add_fresh(page, count):
    page.get_by_label("Size").select_option("4")
    page.get_by_label("How many").fill(str(count))
    press(page, "Add fresh puzzles")


def start(page, number):
    page.get_by_role("region", name=f"Puzzle {number}").get_by_role("button", name="Start").click()
    page.wait_for_url("**/g/*/")
    return Player(page).saved()


def solve(page):
    puzzle = Game.objects.get(room__code=page.url.split("/")[-2]).puzzle
    blanks = [pair for pair in enumerate(puzzle.solution_grid) if puzzle.givens[pair[0]] == "0"]
    pages.enter(page, blanks, puzzle.size)
    pages.expect_solved(page)


def row_of(page, name):
    return page.get_by_role("row").filter(has_text=name)


def test_a_contest(account):
    olga = account("Olga", timezone_id="Europe/Vienna")
    ada, ben = account("Ada", phone=True, timezone_id="Asia/Tokyo", locale="en-GB"), account("Ben")
    club = Group.objects.create(name="Tower club")
    for user in User.objects.filter(is_guest=False):
        club.memberships.create(user=user, is_owner=user.username == "Olga")

    olga.goto(club.get_absolute_url())
    press(olga, "New contest", "link")
    expect(olga.get_by_label("Time zone")).to_have_value("Europe/Vienna")
    closes = windows.wall_clock(timezone.now() + timedelta(days=2), "Europe/Vienna")
    olga.get_by_label("Title").fill("Friday round")
    olga.get_by_label("Closes").fill(f"{closes:%Y-%m-%dT%H:%M}")
    olga.get_by_label("Minutes").fill("30")
    look(olga)
    olga.get_by_role("button", name="Choose puzzles").dblclick()
    add_fresh(olga, 1)
    olga.get_by_text("Paste", exact=True).last.click()
    olga.get_by_label("Puzzles", exact=True).fill(samples.text_of(samples.fresh()))
    olga.get_by_label("Points each").last.fill("25")
    press(olga, "Add pasted puzzles")
    expect(olga.locator(".set-place")).to_have_count(2)
    expect(olga.locator(".thumbnail")).to_have_count(1)
    look(olga)
    press(olga, "Publish")
    expect(olga.get_by_text("You set this puzzle")).to_be_visible()
    look(olga)
    contest = PuzzleSet.objects.get()

    # Ada, in Tokyo, reads the window in her own time, and solves both.
    ada.goto(club.get_absolute_url())
    in_tokyo = windows.wall_clock(contest.closes_at, "Asia/Tokyo")
    expect(ada.locator("time")).to_contain_text(f"{in_tokyo.hour}:{in_tokyo:%M} GMT+9")
    look(ada)
    ada.get_by_role("link", name="Friday round").click()
    expect(ada.get_by_text("Ties: the shorter time")).to_be_visible()
    board = start(ada, 2)
    expect(ada.locator("#time")).to_have_text(re.compile("29:|30:00"))
    expect(ada.get_by_text("No hints", exact=True)).to_be_visible()
    expect(board.button("Hint").or_(board.button("Pause"))).to_have_count(0)
    look(ada)
    solve(ada)
    look(ada)
    press(ada, "Back to Friday round", "link")
    expect(ada.get_by_role("timer")).to_have_text(re.compile(r"2\d:"))
    expect(ada.locator("#points")).to_have_text("25")
    look(ada)
    start(ada, 1)
    solve(ada)

    # Ben starts just before the window ends, and it closes by itself around him.
    ben.goto(contest.get_absolute_url())
    PuzzleSet.objects.update(closes_at=timezone.now() + timedelta(seconds=10))
    start(ben, 1)
    olga.reload()
    expect(ben.get_by_role("alert").filter(has_text="Time is up")).to_be_visible()
    expect(ben.locator("#time")).to_have_text("0:00")
    look(ben)
    expect(olga.locator(".set-head .badge")).to_have_text("Closed")
    press(ben, "Back to Friday round", "link")
    press(ben, "Results", "link")
    points = contest.entries.get(user__username="Ada").points
    assert 35 + 25 <= points <= 35 + 29
    expect(row_of(ben, "Ada").get_by_role("cell").nth(1)).to_have_text(str(points))
    expect(row_of(ben, "Ben")).to_contain_text("Time ran out")
    look(ben)
    with ben.expect_download() as download:
        press(ben, "Download CSV", "link")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["place"], row["name"]) for row in rows] == [("1", "Ada"), ("2", "Ben")]
    row_of(ben, "Ada").get_by_role("link").last.click()
    expect(ben.get_by_role("gridcell")).to_have_count(16)

    olga.goto(club.get_absolute_url())
    press(olga, "Season table", "link")
    expect(row_of(olga, "Ada")).to_contain_text(str(points))
    look(olga)


def test_a_classs_week(site, account, visitor):
    teacher, ada = account("ms-okafor", timezone_id="America/Chicago"), visitor(site, phone=True)
    teacher.goto("/groups/new/")
    teacher.get_by_label("Name").fill("Class 7b")
    teacher.get_by_label("Roster").fill("Ada Lovelace\n王小明")
    press(teacher, "Create group")
    card = teacher.locator("[data-login-link]").first.get_attribute("data-login-link")
    class_page = Group.objects.get().get_absolute_url()

    teacher.goto(class_page)
    press(teacher, "Set homework", "link")
    expect(teacher.get_by_label("Minutes")).to_be_hidden()
    teacher.get_by_label("Title").fill("Towers of the week")
    teacher.get_by_label("Repeat weekly").check()
    press(teacher, "Choose puzzles")
    add_fresh(teacher, 2)
    press(teacher, "Publish")

    ada.goto(card)
    press(ada, "Sign in")
    ada.get_by_role("link", name="Towers of the week").filter(has_text="Closes").click()
    board = start(ada, 1)
    board.press("Hint")
    expect(board.coach).to_have_attribute("data-tone", "hint")
    solve(ada)
    press(ada, "Back to Towers of the week", "link")
    expect(ada.get_by_role("region", name="Puzzle 1")).to_contain_text("Solved")
    expect(ada.locator("main")).not_to_contain_text("Lovelace")
    look(ada)

    press(teacher, "Results", "link")
    expect(row_of(teacher, "Ada Lovelace")).to_contain_text("1 hint")
    expect(row_of(teacher, "王小明").get_by_text("Not started")).to_have_count(2)
    look(teacher)

    # A week goes by while the server is down.
    wait_for(lambda: PuzzleSet.objects.count() == 2)
    site.kill()
    this_week, next_week = PuzzleSet.objects.order_by("pk")
    for each in this_week, next_week:
        windows.set_window(each, *(time - windows.WEEK for time in windows.local_window(each)))
        each.save()
    site.start()
    ada.goto(next_week.get_absolute_url())
    start(ada, 1)
    played = Game.objects.filter(room__members__user__is_pupil=True)
    assert len({game.puzzle.fingerprint for game in played}) == 2
    teacher.goto(this_week.get_absolute_url())
    expect(teacher.locator(".set-head .badge")).to_have_text("Closed")
    press(teacher, "Results", "link")
    row_of(teacher, "Ada Lovelace").get_by_role("link").click()
    expect(teacher.get_by_role("gridcell")).to_have_count(16)
    teacher.goto(class_page)
    expect(teacher.locator(".set-list .badge")).to_have_text(["Open", "Coming", "Closed"])
    look(teacher)
