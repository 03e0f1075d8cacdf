"""The ways in: the front page, a pasted puzzle, a code, and the wait at an empty shelf."""

import re

from playwright.sync_api import expect

from puzzles.models import Shelf
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import SMALL, Player
from tests.browser.room import assert_fits


def test_the_lobby_offers_what_exists_waits_for_it_and_remembers(new_site, visitor, bot):
    site, made = new_site(), samples.fresh(6, "medium", "sudoku")
    player = Player(visitor(site, phone=True), phone=True)
    page = player.page
    page.goto("/")
    expect(player.button("Play solo")).to_be_in_viewport()
    sizes = page.get_by_label("Size").locator("option:enabled")
    expect(sizes).to_have_count(7)
    page.get_by_label("Level").select_option("hard")
    page.get_by_label("Size").select_option("3")
    expect(page.get_by_label("Level").locator("option:enabled")).to_have_text(["Easy"])
    expect(page.get_by_label("Level")).to_have_value("easy")
    page.get_by_role("radio", name="Sudoku").check()
    expect(page.get_by_text("Each box holds every height too.")).to_be_visible()
    expect(sizes).to_have_text(["6×6", "9×9"])
    expect(page.get_by_label("Size")).to_have_value("6")
    expect(page.locator("#city .tower")).to_have_count(36)
    lit = page.locator('#city [data-look="seen"]').count()
    expect(page.locator("#city-caption")).to_contain_text(f"sees {lit} building")

    listed = page.get_by_role("region", name="Open rooms")
    host = bot(site)
    host.connect(host.post("/open/", puzzle=SMALL, mode="coop").url.split("/")[-2])
    expect(listed).to_contain_text("No room is listed")
    host.ask("configure", listed=True)
    expect(listed.get_by_role("link")).to_have_attribute("href", f"/g/{host.code}/")
    expect(listed.get_by_role("link")).to_contain_text(re.compile(r"Co-op ·\s+1 person\s+Join"))
    assert_accessible(page)
    assert_fits(page)
    host.ask("configure", listed=False)
    expect(listed).to_contain_text("No room is listed")

    page.get_by_label("Level").select_option("medium")
    player.press("Play solo")
    expect(page.get_by_role("progressbar", name="Making your puzzle")).to_be_visible()
    Shelf.objects.exclude(wanted_since=None).update(steps=340)
    expect(page.get_by_text("340 drafts tried so far.")).to_be_visible()
    assert_accessible(page)
    samples.stored(made)
    expect(page.get_by_role("gridcell")).to_have_count(36)
    room = page.url

    page.goto("/")
    expect(page.get_by_label("Level")).to_have_value("medium")
    page.get_by_role("link", name=re.compile("Sudoku 6×6, Medium.*Resume")).click()
    expect(page).to_have_url(room)


def test_a_refused_paste_keeps_its_text_and_a_bare_list_asks_for_its_order(site, visitor):
    player = Player(visitor(site, phone=True), phone=True)
    page = player.page
    text, order = page.get_by_label("Puzzle"), page.get_by_label("Format")
    page.goto("/open/")
    text.fill("</textarea><b>4:")
    player.press("Start race")
    expect(page.get_by_role("alert")).to_contain_text("is not a puzzle")
    expect(text).to_have_value("</textarea><b>4:")
    expect(order).to_be_hidden()

    clues = "[4, 3, 2, 1, 1, 2, 2, 2, 2, 2, 2, 1, 1, 2, 3, 4]"
    text.fill(clues)
    player.press("Play solo")
    expect(page.get_by_role("alert")).to_contain_text("does not show its order")
    expect(text).to_have_value(clues)
    assert_accessible(page)
    assert_fits(page)
    order.select_option("clockwise")
    player.press("Play solo")
    expect(player.clue("left-1")).to_have_text("4")

    page.goto("/open/")
    page.get_by_role("link", name="Try this one").click()
    player.press("Play solo")
    expect(page.get_by_role("gridcell")).to_have_count(25)


def test_a_wrong_code_stays_to_be_corrected(site, visitor):
    page = visitor(site)
    page.goto("/join/")
    page.get_by_label("Room code").fill("K7M 2QX")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("There is no room with that code")
    expect(page.get_by_label("Room code")).to_have_value("K7M 2QX")
    assert_accessible(page)
