"""Races: three players through a series, a class on the projector, and quick races."""

import csv
import re

from playwright.sync_api import expect

from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import assert_light
from tests.browser.pages import enter, expect_solved
from tests.browser.room import MARKUP, WIDEST, Member, assert_fits
from tests.pacing import paced

A_DAY_BEHIND = "const now = Date.now; Date.now = () => now() - 86400_000"
TIME = r"\d+:\d\d\.\d"

# How many items are cut off by their list or the window, or are too low for their own text.
CLIPPED = """items => items.filter(item => {
  const [box, list] = [item, item.parentNode].map(each => each.getBoundingClientRect());
  return box.bottom > Math.min(list.bottom, innerHeight) + 1 || box.right > list.right + 1
    || box.height < parseFloat(getComputedStyle(item).fontSize);
}).length"""


def lines(*patterns):
    return [re.compile(f"^{pattern}$") for pattern in patterns]


def test_a_change_in_the_room_leaves_what_the_host_is_typing(site, visitor):
    ada = Member(visitor(site)).open(samples.text_of(samples.fresh()), "race")
    ada.page.get_by_label("Time limit").fill("7")
    ada.page.get_by_label("Allow chat").dispatch_event("click")  # which leaves the focus there
    expect(ada.page.get_by_text("switched chat off").first).to_be_attached()
    expect(ada.page.get_by_label("Time limit")).to_have_value("7")
    ada.type("Tab")
    expect(ada.stage.get_by_text("7 minutes at most")).to_be_visible()


def test_three_race_a_series_and_a_latecomer_watches(site, visitor):
    first = samples.fresh()
    samples.stored()
    ada = Member(visitor(site)).open(samples.text_of(first), "race").rename("Ada")
    room = f"/g/{ada.code}/"
    bo = Member(visitor(site)).visit(room).rename("=1+1")
    cy = Member(visitor(site, phone=True), phone=True)
    cy.page.add_init_script(A_DAY_BEHIND)
    cy.visit(room).rename(WIDEST)

    ada.page.get_by_label("Races in the series").select_option("2")
    ada.page.get_by_label("Time limit").fill("7")
    ada.type("Tab")
    cy.press("Ready")
    expect(ada.stage).to_contain_text("3 racers, 1 ready")
    expect(ada.stage.locator("[data-ready]")).to_have_text(f"{WIDEST}, ready")
    for text in ("Race 1 of 2", "7 minutes at most", "Unrated: the host chose this puzzle."):
        expect(cy.stage.get_by_text(text)).to_be_visible()
    expect(bo.button("Start")).to_be_hidden()
    expect(bo.page.locator("[data-clue]")).to_have_count(0)
    assert_accessible(ada.page)
    assert_fits(cy.page)

    ada.press("Start")
    blanks = samples.blanks(first)
    enter(cy.page, blanks[:3], 4)
    assert 1 <= max(int(text) for text in cy.noted if text.isdigit()) <= 3
    expect(cy.page.locator("#room-strip")).to_contain_text(re.compile(r"[4-7]:\d\d left"))
    enter(bo.page, [(cell, height % 4 + 1) for cell, height in blanks[:5]], 4)  # all wrong
    filled = [f"{name}{n}/{len(blanks)}" for name, n in [("=1+1", 5), (WIDEST, 3), ("Ada", 0)]]
    expect(ada.scores("Cells filled")).to_have_text(filled)
    assert_accessible(cy.page)

    di = Member(visitor(site)).visit(room).rename(MARKUP)
    expect(di.headline).to_have_text("You are watching")
    expect(di.scores("Cells filled")).to_have_text(filled)
    expect(di.page.get_by_role("gridcell")).to_have_count(0)

    cy.solve()
    expect_solved(cy.page)
    expect(cy.headline).to_have_text("Your place: 1 of 3")
    bo.solve()
    expect_solved(bo.page)
    ada.press("Give up", "Yes, give up")
    results = lines(f"1{WIDEST}{TIME}", rf"2=1\+1{TIME}", "Adagave up")
    for player in (ada, bo, cy, di):
        expect(player.scores("Results")).to_have_text(results)
    expect(di.scores("Standings")).to_have_text(
        [f"1{WIDEST}3 points", "2=1+12 points", "Ada0 points"]
    )
    assert_accessible(ada.page)
    assert_fits(cy.page)

    ada.press("Next race")
    bo.solve()
    expect_solved(bo.page)
    expect(di.page.get_by_role("gridcell")).to_have_count(16)
    ada.press(f"Manage {MARKUP}", "Kick", "Yes, kick")
    expect(di.page.get_by_role("alert")).to_contain_text("The host has removed you")
    ada.press("End the race", "Yes, end it")
    expect(cy.headline).to_have_text("=1+1 wins the series")
    expect(cy.scores("Final standings")).to_have_text(
        ["1=1+16 points", f"2{WIDEST}3 points", "Ada0 points"]
    )
    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="Download CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["total"] for row in rows if row["name"] == "'=1+1"] == ["2", "6"]
    expect(ada.page.get_by_role("link", name="Replay")).to_have_attribute("href", f"{room}2/")

    ada.press("Play again")
    expect(ada.headline).to_be_focused()
    expect(cy.button("Ready")).to_have_attribute("aria-pressed", "false")
    expect(cy.scores("Running score").first).to_have_text("1=1+16 points")


def test_a_teacher_runs_a_class_of_a_hundred_from_the_projector(site, visitor, bot):
    made = samples.fresh()
    blanks = samples.blanks(made)
    teacher = Member(visitor(site)).open(samples.text_of(made), "race")
    teacher.page.get_by_label("I am racing").uncheck()
    expect(teacher.stage).to_contain_text("0 racers")
    with teacher.page.context.expect_page() as opened:
        teacher.stage.get_by_role("link", name="Projector view").click()
    wall = opened.value
    wall.set_viewport_size({"width": 1280, "height": 720})
    expect(wall.locator(".room-code")).to_have_text(teacher.code)
    expect(wall.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    assert_accessible(wall)
    teacher.page.close()

    last = Member(visitor(site)).visit(f"/g/{teacher.code}/")
    pupils = [bot(site).join(teacher.code) for _ in range(99)]
    for pupil, name in zip(pupils, ["Ann", MARKUP, WIDEST], strict=False):
        pupil.ask("rename", name=name)
    expect(wall.locator(".chips li")).to_have_count(100)
    assert wall.locator(".chips li").evaluate_all(CLIPPED) == 0

    wall.get_by_role("button", name="Start").click()
    for pupil, count in zip(pupils, [len(blanks)] * 3 + [2], strict=False):
        pupil.until_phase("playing")
        pupil.fill(blanks[:count])
    field = wall.get_by_role("list", name="Racers").get_by_role("listitem")
    expect(wall.get_by_role("heading", name="3 of 100 finished")).to_be_visible()
    expect(field.filter(has_text=f"2/{len(blanks)}")).to_have_count(1)
    expect(field).to_have_count(100)
    assert field.evaluate_all(CLIPPED) == 0
    expect(wall.get_by_role("gridcell")).to_have_count(0)

    # Beside the board, the leaders and your own row show, however far apart they are.
    in_sight = last.panel.locator('.scores :is([data-place], [aria-current="true"])')
    expect(in_sight).to_have_count(4)
    assert in_sight.evaluate_all(CLIPPED) == 0
    assert_light(last.page)

    for name in ("End the race", "Yes, end it"):
        wall.get_by_role("button", name=name).click()
    podium = wall.get_by_role("list", name="Podium").get_by_role("listitem")
    expect(podium).to_have_text(
        lines(f"1Ann{TIME}", f"2{re.escape(MARKUP)}{TIME}", f"3{WIDEST}{TIME}")
    )
    assert_accessible(wall)
    assert_fits(wall)


def test_a_quick_race_finds_a_rival_or_a_recording_or_offers_solo(new_site, visitor, bot):
    site = new_site()
    recorded, raced = samples.fresh(), samples.fresh(4, "hard")
    for made in (recorded, raced, samples.fresh(4, "medium")):
        samples.stored(made)
    alone = Member(visitor(site, phone=True), phone=True).start("Quick race", level="medium")
    bot(site).deal("solo").fill(paced(samples.blanks(recorded)))
    haunted = Member(visitor(site)).start("Quick race")

    matched = Member(visitor(site)).start("Quick race", level="hard")
    rival = bot(site).deal("quick", level="hard")
    assert rival.code == matched.code
    matched.solve()
    rival.until_phase("playing")
    rival.ask("give_up")
    expect(matched.button("Rematch")).to_be_visible()
    expect(matched.stage.get_by_text("Unrated for you")).to_be_visible()
    assert {"Matched", "Get ready"} <= set(matched.noted)

    expect(alone.headline).to_have_text("Nobody to race just now")
    assert "Looking for a rival…" in alone.noted
    assert_accessible(alone.page)
    alone.press("Play solo")
    expect(alone.page.locator('#game[data-mode="solo"] #title')).to_have_text("4×4 · Medium")

    expect(haunted.panel.get_by_text("Unrated: your rival is a recording")).to_be_visible()
    expect(haunted.scores("Cells filled").first).to_have_text(re.compile(f"1Recording{TIME}"))
    haunted.solve()
    expect(haunted.headline).to_have_text("Recording wins")
    expect(haunted.stage).to_contain_text("Your place: 2 of 2")
