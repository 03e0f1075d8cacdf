"""The board when others are at it, or racing on their own."""

import re

from playwright.sync_api import expect

from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import SMALL, assert_light, on_both, style
from tests.browser.pages import enter, expect_solved

NAME = "<b>Ada</b> Quill"

# The clue under each ping, by name. A ping is gone too soon for a slow machine to look at it.
NOTE_PINGS = """window.pings = {};
new MutationObserver(() => document.querySelectorAll('.ping').forEach(ping => {
  const { x, y, width } = ping.getBoundingClientRect();
  const under = document.elementFromPoint(x + width / 2, y + width / 2);
  pings[ping.textContent] = under.dataset.clue;
})).observe(document.querySelector('.partners'), { childList: true })"""


def coop_host(site, bot):
    host = bot(site)
    host.connect(host.post("/open/", puzzle=SMALL, mode="coop").url.split("/")[-2])
    host.ask("rename", name=NAME)
    return host


@on_both
def test_partners_see_and_hear_each_other(site, bot, newcomer):
    ada = coop_host(site, bot)
    player = newcomer.visit(f"/g/{ada.code}/")
    page = player.page

    ada.send("cursor", cell=5)
    ada.fill([(0, 1)])
    expect(page.locator(".cursor")).to_have_text(NAME)
    cursor, under = page.locator(".cursor").bounding_box(), player.cell("r2c2").bounding_box()
    assert all(abs(cursor[key] - under[key]) < 2 for key in cursor)
    expect(player.announcements).to_contain_text(f"{NAME}, row 1, column 1: height 1")
    player.enter(r1c2=2)
    theirs, mine = player.cell("r1c1"), player.cell("r1c2")
    assert style(theirs, "color") != style(mine, "color")
    assert style(theirs, "content", "::after") == '"<Q"'
    expect(theirs).to_have_accessible_name(re.compile(f"entered by {NAME}"))
    ada.until(lambda: ada.presence.get("cursors", {}).get("2") == 1)

    player.press("Point")
    assert ada.next_frame("point")["cell"] == 1
    player.tap(player.clue("left-2"), player.coach.get_by_role("button", name="Point"))
    assert ada.next_frame("point")["slot"] == 9
    page.evaluate(NOTE_PINGS)
    ada.send("point", slot=0)
    expect(player.announcements).to_contain_text(f"{NAME} points at the top clue of column 1")
    assert page.evaluate("pings")[NAME] == "top-1"

    ada.move("note", cell=6, height=1, on=True)
    expect(player.cell("r2c3")).to_have_text("1")
    player.press("Notes")
    player.enter(r2c3=4)
    ada.until(lambda: ada.board["cells"][6][1] == 0b1001)

    page.evaluate("document.getElementById('announcements').replaceChildren()")
    player.prefer("Tell my screen reader of partners’ moves")
    ada.fill([(2, 3)])
    player.expect_height("r1c3", 3)
    expect(player.announcements).to_be_empty()
    expect(page.locator(".cursor span")).to_be_hidden()  # at rest, it no longer covers a cell
    assert style(page.locator(".cursor"), "content", "::after") == '"<Q"'
    if not player.phone:
        assert_accessible(page)


@on_both
def test_partners_do_not_overwrite_each_other(site, bot, newcomer):
    ada = coop_host(site, bot)
    player = newcomer.visit(f"/g/{ada.code}/")

    player.line.cut()
    player.enter(r3c3=4, r3c2=4, r1c1=1)
    ada.fill([(10, 1)])
    player.line.mend()
    expect(player.coach).to_contain_text("A partner had changed row 3, column 3 meanwhile")
    assert player.saved().grid() == ["1...", "....", ".41.", "...3"]
    ada.until(lambda: ada.heights[0])
    ada.fill([(9, 2)])
    player.expect_height("r3c2", 2)
    player.press("Undo")
    assert player.grid() == ["....", "....", ".21.", "...3"]
    player.press("Undo")
    expect(player.coach).to_contain_text("A partner had changed row 3, column 2 meanwhile")
    assert player.grid()[2] == ".21."

    player.press("Menu")
    expect(player.button("Reset")).to_be_hidden()
    player.press("Close")
    ada.move("reset")
    expect(player.coach).to_contain_text(f"{NAME} reset the grid")
    assert player.grid()[2] == "...."
    ada.move("undo")
    player.expect_height("r3c2", 2)
    expect(player.coach).not_to_contain_text("reset")
    ada.ask("pass_host", seat=2)
    player.press("Menu", "Reset")
    ada.until(lambda: not ada.heights[9])
    player.press("Undo")
    assert player.saved().grid()[2] == ".21."


def test_a_watcher_follows_the_board_and_cannot_change_it(site, bot, newcomer):
    ada = coop_host(site, bot)
    watcher = newcomer.visit(f"/g/{ada.code}/?watch=1")
    ada.fill([(0, 1)])
    watcher.expect_height("r1c1", 1)
    watcher.tap(watcher.cell("r1c1"))
    watcher.type("3")
    assert watcher.grid()[0] == "1..."
    expect(watcher.coach.get_by_text("You are watching")).to_be_visible()
    expect(watcher.key(1)).to_be_hidden()

    ada.ask("kick", seat=2)
    expect(watcher.link).to_have_text("Disconnected")
    expect(watcher.page.locator("#stopped-reason")).to_contain_text("removed")


def test_a_racer_has_no_hint_rewind_or_pause(site, bot, newcomer):
    made = samples.fresh()
    host = bot(site).open(made, "race")
    racer = newcomer.visit(f"/g/{host.code}/")
    page = racer.page
    expect(page.get_by_role("gridcell")).to_have_count(0)
    assert host.ask("start")["type"] != "error"
    expect(page.get_by_role("gridcell").first).to_be_focused()
    racer.press("Menu")
    expect(racer.button("Reset")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("^Rewind"))).to_be_hidden()
    racer.press("Close")
    expect(page.get_by_role("button", name=re.compile("^(Hint|Pause)$"))).to_have_count(0)
    assert_light(page)
    enter(page, samples.blanks(made), 4)
    expect_solved(page)
