"""Each control of a solo game, at desktop and phone size."""

import re

from playwright.sync_api import expect

from play.models import Room
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import SOLUTION, on_both, style
from tests.browser.pages import expect_solved

pytestmark = on_both


def test_selecting_entering_and_erasing(player):
    player.tap(player.key(1))
    expect(player.coach).to_have_text("Select a cell first.")
    player.enter(r1c1=3)
    assert player.marked('[aria-selected="true"]') == "r1c1"
    assert player.marked(".near") == "r1c2 r1c3 r1c4 r2c1 r3c1 r4c1"
    assert player.marked(".lit") == "top-1 bottom-1 left-1 right-1"
    assert player.marked(".cell.same") == "r1c1 r4c4"
    tints = {style(player.cell(name), "background-color") for name in ("r1c2", "r2c2", "r4c4")}
    assert len(tints) == 3
    assert style(player.cell("r1c1").locator("span"), "font-weight") != style(
        player.cell("r4c4").locator("span"), "font-weight"
    )
    assert player.page.locator(".keypad small").all_inner_texts() == ["4", "4", "2", "4"]

    for key in ("0", "Delete", "Backspace"):
        player.tap(player.key(2))
        assert player.grid()[0] == "2..."
        player.type(key)
        assert player.grid()[0] == "...."
    player.type("ArrowLeft", "ArrowRight", "ArrowDown", "4", "5")
    assert player.grid()[1] == ".4.."
    player.press("Erase")
    player.enter(r4c4=1)
    expect(player.coach).to_have_text("A given cannot change.")
    player.press("Erase")
    assert player.saved().grid() == ["....", "....", "....", "...3"]


def test_notes_and_their_history_survive_a_reload(player):
    player.press("Notes")
    player.enter(r1c1=4)
    alone = player.cell("r1c1").get_by_text("4").bounding_box()
    player.tap(player.key(1), player.key(2), player.key(1))
    assert player.notes("r1c1") == "24"
    assert player.cell("r1c1").get_by_text("4").bounding_box() == alone
    player.type("n", "Shift+Digit3")
    expect(player.button("Notes")).to_have_attribute("aria-pressed", "false")
    player.press("Fill in all notes")
    assert [player.notes(name) for name in ("r1c1", "r2c2", "r1c4")] == ["234", "1234", "124"]

    player.enter(r1c2=2)
    assert [player.notes(name) for name in ("r1c1", "r2c2", "r2c1")] == ["34", "134", "1234"]
    player.press("Undo")
    assert (player.grid()[0], player.notes("r1c1")) == ("....", "234")
    player.saved().reload()
    player.press("Redo")
    assert (player.grid()[0], player.notes("r1c1")) == (".2..", "34")
    player.press("Menu", "Reset")
    assert (player.grid()[0], player.notes("r1c1")) == ("....", "")
    expect(player.coach).to_contain_text("Undo brings it back")
    player.type("Control+z")
    assert (player.grid()[0], player.notes("r1c1")) == (".2..", "34")
    player.type("Control+z", "Control+z", "Control+y")
    assert (player.saved().grid()[0], player.notes("r2c2")) == ("....", "1234")


def test_faults_and_completed_lines_have_a_colour_a_shape_and_a_word(player):
    player.press("Check")
    expect(player.coach).to_contain_text("No rule is broken")
    player.enter(r1c1=2, r1c2=2)
    assert player.marked(".repeated") == "r1c1 r1c2"
    assert style(player.cell("r1c1").locator("span"), "text-decoration-style") == "wavy"
    expect(player.announcements).to_contain_text("Row 1 holds 2 more than once.")

    player.enter(r1c2=1, r1c3=3, r1c4=4, r3c4=4)
    assert player.marked(".missed") == "r1c1 r1c2 r1c3 r1c4 left-1"
    assert player.marked(".met") == "right-1"
    missed, met = player.clue("left-1"), player.clue("right-1")
    assert style(missed, "color") != style(met, "color")
    assert len({"none", *(style(clue, "clip-path", "::after") for clue in (missed, met))}) == 3
    expect(missed).to_have_accessible_name("4, the left clue of row 1, missed")
    expect(met).to_have_accessible_name("1, the right clue of row 1, satisfied")
    player.press("Check")
    assert player.coach.get_by_role("listitem").all_inner_texts() == [
        "Column 4 holds 4 more than once.",
        "The left clue of row 1 wants 4 and sees 3.",
        "The top clue of column 1 wants 4 and can see at most 3.",
        "The right clue of row 3 wants 2 and can see at most 1.",
    ]

    player.enter(r1c1=1, r1c2=2)
    assert player.marked(".complete") == "r1c1 r1c2 r1c3 r1c4 left-1 right-1"
    expect(player.cell("r1c1")).to_have_accessible_name(re.compile("in a completed line"))


def test_hints_rewind_and_the_finish(player):
    player.press("Hint")
    expect(player.coach).to_contain_text("Look along the line")
    expect(player.announcements).to_contain_text("Hint: Look along the line")
    assert (player.marked(".target"), player.button("Apply").count()) == ("", 0)
    player.press("Tell me more")
    lesson = player.coach.get_by_role("link", name="Learn this technique")
    expect(lesson).to_have_attribute("href", re.compile(r"^/learn/[a-z0-9-]+/$"))
    assert player.marked(".target") == ""
    player.read_hint()
    sentence, targets = player.coach.inner_text(), player.marked(".target").split()
    assert targets
    assert player.marked(".clue.reason")
    player.reload()
    player.read_hint()
    assert player.coach.inner_text() == sentence
    player.press("Apply")
    for name in targets:
        player.expect_height(name, SOLUTION[int(name[1]) - 1][int(name[3]) - 1])
    assert player.marked('[aria-selected="true"]') in targets
    player.press("Undo")

    player.type_rows(["1234", "2143", "3412", "4321"])
    expect(player.coach).to_contain_text("The grid is full, but not right")
    expect(player.coach).to_contain_text("The left clue of row 2 wants 3 and sees 2.")
    expect(player.page.get_by_role("status")).to_be_empty()
    expect(player.coach).to_contain_text("Rewind counts as a hint.")
    player.press("Rewind")
    player.expect_height("r2c2", 0)
    assert player.grid() == ["1234", "....", "....", "...3"]

    player.type_rows(SOLUTION)
    expect_solved(player.page)
    expect(player.page.locator("#result")).to_have_text(re.compile(r"^\d+:\d\d with 2 hints$"))
    review = player.page.get_by_role("link", name="Review")
    expect(review).to_have_attribute("href", f"/g/{player.code}/1/")
    player.type("PageUp", "0")
    assert player.grid() == SOLUTION

    player.press("Harder")
    expect(player.button("Harder")).to_have_attribute("aria-pressed", "true")

    samples.stored()
    player.press("Next puzzle")
    expect(player.page.get_by_role("status")).to_be_empty()
    expect(player.key(1)).to_be_visible()
    expect(player.button("Harder")).to_be_hidden()
    assert "." in "".join(player.grid())


def test_the_clock_pausing_and_the_view_from_a_clue(player):
    clock = player.page.locator("#clock")
    expect(clock).to_have_text(re.compile(r"0:\d\d"))
    player.tap(clock)
    expect(clock).to_have_text("")
    player.press("Show the clock")

    player.enter(r2c1=2, r2c2=1, r2c3=4)
    player.press("Pause")
    expect(player.page.get_by_text("this solve is unranked")).to_be_visible()
    player.type("3")
    player.reload()
    expect(player.cell("r1c1")).to_be_hidden()
    expect(player.clue("top-1")).to_be_hidden()
    if player.phone:
        assert_accessible(player.page)
    player.press("Resume")
    expect(player.cell("r1c1")).to_be_focused()
    assert player.grid()[1] == "214."

    player.tap(player.clue("left-2"))
    expect(player.coach).to_contain_text("wants 3 and can see at most 2.")
    assert player.coach.locator(".building.seen").all_inner_texts() == ["2", "4"]
    tall = [
        building.bounding_box()["height"] for building in player.coach.locator(".building").all()
    ]
    assert tall[1] < tall[0] < tall[2]
    if not player.phone:
        assert_accessible(player.page)
    player.press("Tick off")
    player.tap(player.clue("top-1"))
    expect(player.coach).to_contain_text("Wants 4, sees 1 so far.")
    player.tap(player.clue("top-1"))
    player.saved().reload()
    assert player.marked(".ticked") == "top-1 left-2"


def test_preferences_are_remembered(player):
    page = player.page
    player.type("?")
    expect(page.get_by_role("dialog", name="Shortcuts")).to_contain_text("Fill in all notes")
    player.type("Escape")
    player.press("Menu")
    page.get_by_label("Theme", exact=True).select_option("Dark")
    if player.phone:
        assert_accessible(page)
    player.press("Close")
    player.prefer(
        "Mark errors and completed lines",
        "Clear notes that a height rules out",
        "Pick the height before the cell",
        "Draw heights as towers",
        "Shortcuts work outside the grid",
    )
    player.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    player.type("f")
    assert player.notes("r1c4") == ""
    player.press("Fill in all notes")
    player.tap(player.key(1), player.cell("r1c1"), player.cell("r1c2"), player.cell("r2c1"))
    player.tap(player.cell("r2c1"), player.key(4), player.cell("r1c3"))
    assert player.saved().grid()[:2] == ["114.", "...."]
    assert player.notes("r1c4") == "124"
    assert player.marked(".repeated") == ""
    low, high = (player.cell(name).locator("span").bounding_box() for name in ("r1c1", "r1c3"))
    assert high["height"] > 1.5 * low["height"]
    player.press("Check")
    assert player.marked(".reason") == "r1c1 r1c2 top-3"


def test_a_daily_cannot_be_paused_and_ends_with_its_standing(newcomer):
    player, page = newcomer, newcomer.page
    page.goto("/daily/")
    player.tap(page.locator('form[action$="/easy/start/"] button'))
    expect(player.saved().key(1)).to_be_visible()
    expect(player.button("Pause")).to_be_hidden()

    puzzle = Room.objects.get(code=page.url.split("/")[-2]).games.get().puzzle
    player.type_rows(re.findall(".....", puzzle.solution))
    expect_solved(page)
    expect(page.locator("#standing a").first).to_be_visible()
    expect(page.get_by_role("link", name="Today’s puzzles")).to_be_visible()
    expect(player.button("Next puzzle")).to_be_hidden()
    player.tap(page.get_by_role("link", name="Share"))
    expect(page.get_by_role("heading", name="Share your result")).to_be_visible()
