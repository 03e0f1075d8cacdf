"""Selecting many cells, corner marks, colours and trials: alone, offline, together and replayed."""

import re

import pytest
from playwright.sync_api import expect

from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import SOLUTION, on_both, style
from tests.browser.game.test_faults import LAYOUT, middle, sudoku
from tests.browser.game.test_together import NAME, coop_host
from tests.browser.pages import expect_solved

SWITCH = "More tools: corner marks, colours and selecting"
on_desktop = pytest.mark.parametrize("phone", [False], ids=["desktop"])


def drag(player, *names):
    first, *rest = (middle(player.cell(name)) for name in names)
    if player.phone:
        touch = player.page.context.new_cdp_session(player.page)
        moves = (("touchMove", [point]) for point in rest)
        for kind, points in [("touchStart", [first]), *moves, ("touchEnd", [])]:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    else:
        player.page.mouse.move(**first)
        player.page.mouse.down()
        for point in rest:
            player.page.mouse.move(**point)
        player.page.mouse.up()
    expect(player.cell(names[-1])).to_be_focused()


def selected(player):
    return player.marked('[aria-selected="true"]')


def corners(player, name):
    return "".join(player.cell(name).locator(".corners").all_text_contents())


def coloured(player, colour):
    return player.marked(f'.cell:has([data-paint="{colour}"])')


@on_both
def test_a_drag_selects_and_one_step_marks_or_erases_them_all(player):
    drag(player, "r1c1", "r1c3", "r3c1")
    assert selected(player) == "r1c1 r1c2 r1c3 r2c2 r3c1"
    player.tap(player.key(4))
    assert (player.grid()[:3], selected(player)) == (["....", "....", "4..."], "r3c1")

    player.press("Notes")
    player.enter(r1c1=2)
    drag(player, "r1c1", "r4c1")
    player.tap(player.key(2), player.key(1), player.key(1))
    assert player.marked(".cell:has(.notes > span)") == "r1c1 r2c1 r4c1"
    assert {player.notes(name) for name in ("r1c1", "r2c1", "r4c1")} == {"2"}
    player.press("Erase")
    assert (player.grid()[2], player.notes("r4c1")) == ("....", "")
    player.saved().reload()
    player.press("Undo")
    assert (player.grid()[2], player.notes("r1c1"), player.notes("r4c1")) == ("4...", "2", "2")


@on_desktop
def test_the_keys_work_without_the_switch(player):
    expect(player.page.locator("#toolbox")).to_be_hidden()
    player.cell("r1c1").click()
    for name in ("r3c3", "r2c2", "r3c3"):
        player.cell(name).click(modifiers=["Control"])
    player.type("Shift+ArrowDown", "Shift+End")
    assert selected(player) == "r1c1 r2c2 r3c2 r3c3 r3c4"
    player.type("?", "Escape", "Control+2", "Control+Shift+Digit7", "Shift+Digit1")
    assert coloured(player, 7) == selected(player) == "r1c1 r2c2 r3c2 r3c3 r3c4"
    expect(player.cell("r2c2")).to_have_accessible_name(
        re.compile("notes 1, corner marks 2, purple")
    )
    expect(player.page.locator("#toolbox")).to_be_hidden()

    player.type("x", "3")
    expect(player.button("Corner")).to_have_attribute("aria-pressed", "true")
    assert corners(player, "r1c1") == "23"
    left, right = map(middle, player.cell("r1c1").locator(".corners > span").all())
    note = middle(player.cell("r1c1").locator(".notes").get_by_text("1"))
    assert left["x"] < note["x"] < right["x"]
    assert left["y"] == right["y"] < note["y"]
    player.type("Delete")
    assert (corners(player, "r1c1"), player.notes("r1c1")) == ("", "1")
    player.type("Space", "9", "Control+i", "1")
    assert (len(coloured(player, 9).split()), len(coloured(player, 1).split())) == (5, 11)
    player.type("z", "Control+a", "Delete")
    assert (player.notes("r1c1"), len(coloured(player, 9).split())) == ("", 5)
    player.type("Delete", "ArrowDown")
    assert (player.marked(".paint"), len(selected(player).split())) == ("", 1)
    player.type("t", "1", "t", "2", "d", "k")
    assert ("".join(player.saved().grid()).count("1"), player.marked("[data-trial]")) == (1, "")
    expect(player.page.locator("#toolbox")).to_be_hidden()


@on_desktop
def test_x_stays_the_park_where_there_are_parks(newcomer):
    made = samples.sample(5, "easy", "parks")
    player = newcomer.open(samples.text_of(made))
    name = "r{}c{}".format(*(index + 1 for index in divmod(samples.blanks(made)[0][0], 5)))
    player.tap(player.cell(name))
    player.type("Space", "Space", "x")
    expect(player.cell(name)).to_have_accessible_name(re.compile("corner marks park"))
    player.type("z", "x")
    player.expect_height(name, 5)


@on_both
def test_the_switch_is_remembered_and_its_tools_work_by_touch(player):
    player.prefer(SWITCH)
    player.reload()
    player.press("Select", "Corner")
    player.tap(*map(player.cell, ["r1c1", "r2c3", "r3c3", "r4c4", "r3c3"]), player.key(3))
    assert player.marked(".cell:has(.corners)") == "r1c1 r2c3"
    player.press("Colour", "4, green", "Select")
    swatches = player.page.get_by_role("group", name="Colours").get_by_role("button").all()
    patterns = {re.sub(r"color\(.*?\)", "", style(key, "background-image")) for key in swatches}
    assert len(patterns) == 9
    assert_accessible(player.page)
    player.saved().reload()
    assert (coloured(player, 4), corners(player, "r2c3")) == ("r1c1 r2c3 r4c4", "3")
    player.enter(r1c3=3)
    assert player.marked(".corners") == ""
    player.press("Undo", "Undo")
    assert (coloured(player, 4), corners(player, "r1c1")) == ("", "3")


def test_a_sudoku_and_every_tool_fit_a_small_phone(newcomer):
    player = newcomer.open(sudoku()[0])
    start, keys = player.page.evaluate(LAYOUT), player.key(1).bounding_box()
    player.press("Try", "Hint")
    expect(player.button("Tell me more")).to_be_in_viewport(ratio=1)
    assert (player.page.evaluate(LAYOUT), player.key(1).bounding_box()) == (start, keys)
    player.prefer(SWITCH)
    for width, height in [(640, 360), (360, 640)]:
        player.page.set_viewport_size({"width": width, "height": height})
        for part in ("#board", "#coach", "#toolbox", "#keypad", "#tools"):
            expect(player.page.locator(part)).to_be_in_viewport(ratio=0.999)
        coach, toolbox = (
            player.page.locator(part).bounding_box() for part in ("#coach", "#toolbox")
        )
        assert coach["y"] + coach["height"] <= toolbox["y"]
        assert not player.page.evaluate(LAYOUT)["scrolls"]


@on_both
def test_trials_nest_survive_a_reload_and_work_offline(player):
    player.enter(r1c1=1)
    player.press("Try")
    player.enter(r1c2=2)
    player.press("Try")
    player.enter(r1c3=4)
    assert [player.marked(f'[data-trial="{depth}"]') for depth in (1, 2)] == ["r1c2", "r1c3"]
    assert style(player.cell("r1c2").locator("span"), "outline-style") == "dotted"
    expect(player.cell("r1c3")).to_have_accessible_name(re.compile("height 4, in trial 2"))
    assert_accessible(player.page)
    player.press("Discard")
    player.saved().reload()

    player.line.cut()
    player.press("Undo", "Keep")
    assert (player.grid()[0], player.marked('[data-trial="1"]')) == ("124.", "r1c2 r1c3")
    player.press("Discard")
    assert player.grid()[0] == "1..."
    player.press("Undo", "Undo", "Discard", "Keep")
    player.reload()
    assert (player.grid()[0], player.marked("[data-trial]")) == ("12..", "")
    expect(player.button("Keep")).to_be_hidden()


@on_desktop
def test_a_solve_in_a_trial_counts_and_is_replayed(player):
    player.tap(player.cell("r1c1"))
    player.type("Control+4", "Control+Shift+Digit2", "t", "3", "d", "t")
    player.type_rows(SOLUTION)
    expect_solved(player.page)
    assert player.marked("[data-trial]") == ""

    player.page.get_by_role("link", name="Review").click()
    cell, caption = (
        player.page.locator('#solve [data-cell="r1c1"]'),
        player.page.locator("#caption"),
    )
    expect(caption).to_have_text("Before the first move.")
    for said, shown in [
        ("Changed a mark in row 1, column 1.", "empty, corner marks 4"),
        ("Changed the colour of row 1, column 1.", "corner marks 4, orange"),
        ("Began a trial.", "orange"),
        ("Entered 3 in row 1, column 1. In a trial", "height 3, orange, in trial 1"),
        ("Discarded the trial.", "empty, corner marks 4, orange"),
    ]:
        player.press("Next move")
        expect(caption).to_contain_text(said)
        expect(cell).to_have_accessible_name(re.compile(shown))


@on_both
def test_partners_share_the_marks_and_each_has_their_own_trial(site, bot, newcomer):
    ada = coop_host(site, bot)
    player = newcomer.visit(f"/g/{ada.code}/")
    ada.move("try")
    ada.fill([(0, 1)])
    expect(player.cell("r1c1")).to_have_attribute("data-trial", "1")
    expect(player.announcements).to_contain_text(f"{NAME} began a trial")
    expect(player.announcements).to_contain_text("row 1, column 1: height 1, in trial 1")
    expect(player.button("Discard")).to_be_hidden()

    drag(player, "r1c1", "r1c2")
    player.type("Control+Shift+Digit3", "Control+2")
    player.press("Try")
    player.enter(r3c3=1)
    ada.until(lambda: ada.heights[10])
    assert (ada.board["markup"][:2], ada.board["seq"]) == ([[0, 3], [2, 3]], 6)
    ada.move("mark", cells="4,5", height=4, on=True, corner=True)
    expect(player.announcements).to_contain_text(f"{NAME} changed 2 cells")
    assert (corners(player, "r2c2"), player.marked("[data-trial]")) == ("4", "r1c1 r2c1 r2c2 r3c3")

    ada.move("discard")
    player.expect_height("r1c1", 0)
    assert (coloured(player, 3), player.marked("[data-trial]")) == ("r1c1 r1c2", "r3c3")
    ada.fill([(10, 2)])
    player.expect_height("r3c3", 2)
    player.press("Discard")
    expect(player.coach).to_contain_text("A partner had changed row 3, column 3 meanwhile")
    assert player.grid()[2] == "..2."
