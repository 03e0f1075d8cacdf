"""Faults that players report of other sites, and the page's weight and speed."""

import re

from playwright.sync_api import expect

from play.models import Event
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import SOLUTION, Line, Player, assert_light, on_both, style
from tests.browser.pages import expect_solved
from tests.sites import wait_for

LAYOUT = """() => {
  const { x, y, width } = document.querySelector('[role=grid]').getBoundingClientRect();
  const page = document.documentElement;
  const scrolls = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth;
  return { x, y, width, scrolls, zoom: visualViewport.scale };
}"""

# What the selected cell holds in the first frame after the next key or lifted finger.
WATCH_NEXT_FRAME = """type => addEventListener(type, () => requestAnimationFrame(() => {
  window.inNextFrame = document.querySelector('[aria-selected=true]').dataset.height;
}), { capture: true, once: true })"""


def sudoku():
    made = samples.sample(9, "easy", "sudoku")
    names = [f"r{cell // 9 + 1}c{cell % 9 + 1}" for cell, _ in samples.blanks(made)]
    return samples.text_of(made), names


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


@on_both
def test_a_sudoku_fits_the_screen_and_never_moves(newcomer):
    text, blanks = sudoku()
    player = newcomer.open(text)
    page = player.page
    others = (
        [(375, 553), (640, 360), (568, 320), (768, 1024)]
        if player.phone
        else [(1024, 768), (1366, 650)]
    )
    for width, height in [*others, page.viewport_size.values()]:
        page.set_viewport_size({"width": width, "height": height})
        for part in ("#board", "#keypad", "#tools"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.999)
        start = page.evaluate(LAYOUT)
        assert (start["scrolls"], start["zoom"]) == (False, 1)

    player.tap(player.cell(blanks[0]), player.cell(blanks[0]))
    assert len(player.marked(".near").split()) == 8 + 8 + 4
    assert page.evaluate("document.activeElement.matches(':read-write')") is False
    assert style(page.locator(".board"), "touch-action") == "manipulation"
    player.press("Fill in all notes", "Hint")
    player.read_hint()
    expect(player.button("Apply")).to_be_in_viewport(ratio=1)
    assert page.evaluate(LAYOUT) == start
    player.enter(**dict.fromkeys(blanks[:4], 5))
    player.press("Check")
    assert page.evaluate(LAYOUT) == start
    player.tap(page.locator('[data-clue][role="button"]').first)
    assert page.evaluate(LAYOUT) == start


def test_a_long_message_opens_over_the_keys(player):
    start = player.page.evaluate(LAYOUT)
    player.type_rows(["1122", "1122"])
    player.press("Check")
    last = player.coach.get_by_role("listitem").last
    expect(last).not_to_be_in_viewport()
    player.press("Show the whole message")
    expect(last).to_be_in_viewport()
    assert player.page.evaluate(LAYOUT) == start
    player.press("Close the message")
    player.enter(r4c1=2)
    assert player.grid()[3] == "2..3"


def test_overlapping_and_sliding_taps_all_count(player):
    player.press("Notes")
    touch = player.page.context.new_cdp_session(player.page)

    def fingers(kind, *points):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    cell, one, two = (
        middle(part) | {"id": finger}
        for finger, part in enumerate([player.cell("r2c2"), player.key(1), player.key(2)])
    )
    fingers("touchStart", cell)
    fingers("touchStart", cell, one)
    fingers("touchStart", cell, one, two)
    fingers("touchEnd")
    three = middle(player.key(3))
    fingers("touchStart", three)
    fingers("touchMove", three | {"y": three["y"] - 22})
    fingers("touchEnd")
    for _ in range(3):
        player.page.touchscreen.tap(**middle(player.key(4)))
    expect(player.cell("r2c2")).to_have_text("1 2 3 4")


@on_both
def test_other_keyboards_do_what_the_player_means(player):
    def press(key, code, **held):
        event = {"key": key, "code": code, "bubbles": True, "cancelable": True, **held}
        send = "event => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', event))"
        player.page.evaluate(send, event)

    player.tap(player.cell("r2c2"))
    press("ArrowLeft", "Numpad4", modifierNumLock=True)  # Shift with numpad 4, on Windows
    press("End", "Numpad1", modifierNumLock=True)
    assert (player.notes("r2c2"), player.marked('[aria-selected="true"]')) == ("14", "r2c2")
    press("3", "Digit3", shiftKey=True)  # AZERTY
    press("ArrowLeft", "Numpad4")  # without Num Lock
    press("é", "Digit2")
    assert player.grid()[1] == "23.."


@on_both
def test_a_puzzle_can_be_heard_and_solved_by_keyboard_alone(player):
    page = player.page
    page.emulate_media(reduced_motion="reduce")
    for _ in range(20):
        player.type("Tab")
        if player.marked(":focus"):
            break
    player.type("Shift+Digit1", "Shift+Digit3")
    expect(page.locator(":focus")).to_have_accessible_name(
        "Row 1, column 1: notes 1 3. Clues: top 4, bottom 1, left 4, right 1"
    )
    expect(player.cell("r4c4")).to_have_accessible_name(re.compile("height 3, given"))
    player.type("Tab", "ArrowRight", "Enter")
    expect(player.announcements).to_contain_text("From the clue: empty, empty, empty, empty.")
    player.type("Enter", "Shift+Tab")
    assert (player.marked(".ticked"), player.marked(":focus")) == ("top-2", "r1c1")

    player.type_rows(["1234", "3241"])
    player.type("h")
    expect(player.announcements).to_contain_text("Hint: Look at row 2.")
    player.type("h", "h")
    expect(player.announcements).to_contain_text("Hint: The height in row 2, column 1 is wrong.")
    assert_accessible(page)
    player.type("a", "?")
    assert player.grid()[1] == ".241"
    if not player.phone:
        assert_accessible(page)
    player.type("Escape")
    player.type_rows(SOLUTION)
    expect_solved(page)
    assert page.evaluate("document.getAnimations().length") == 0
    assert_accessible(page)


@on_both
def test_nothing_is_lost_to_a_dropped_line_a_reload_or_a_second_tab(player, phone):
    page, line = player.page, player.line
    line.deafen()
    player.tap(player.cell("r1c1"))
    page.evaluate(WATCH_NEXT_FRAME, "pointerup" if phone else "keydown")
    player.tap(player.key(1)) if phone else player.type("1")
    assert page.wait_for_function(
        "() => 'inNextFrame' in window && [inNextFrame]"
    ).json_value() == ["1"]
    player.enter(r1c2=2)
    line.cut()
    player.enter(r1c3=3, r1c4=1)
    player.press("Undo", "Undo", "Redo", "Hint")
    expect(player.coach).to_contain_text("That needs the server")
    expect(player.link).to_have_text("Offline, 7 moves to send")
    assert player.grid()[0] == "123."

    second = Player(page.context.new_page(), phone).visit(page.url)
    assert second.grid()[0] == "123."
    player.enter(r2c1=2)
    line.mend()
    second.expect_height("r2c1", 2)
    second.enter(r2c2=3)
    player.saved().expect_height("r2c2", 3)

    page.bring_to_front()  # Chromium slows the frames of a tab behind another
    line.cut()
    player.press("Undo")
    player.reload()
    second.expect_height("r2c2", 0)
    player.press("Undo", "Undo", "Undo")
    assert player.saved().grid()[:2] == ["1...", "...."]  # so no move was applied twice
    assert page.evaluate("Object.keys(localStorage)") == []


def test_a_locked_phone_wakes_to_its_board_and_its_hint(site, visitor):
    page = visitor(site, phone=True)
    line = Line(page)
    page.clock.install()
    player = Player(page, phone=True).open()
    line.deafen()  # a sleeping phone's socket dies without a word
    player.enter(r2c2=3)
    player.press("Hint")
    wait_for(Event.objects.filter(room__code=player.code, data__contains='"hinted"').exists)
    page.clock.fast_forward("10:00")
    page.clock.fast_forward("00:06")
    expect(player.link).to_have_text("Offline, 1 move to send")
    line.mend("document.dispatchEvent(new Event('visibilitychange'))")
    expect(player.button("Tell me more")).to_be_visible()
    assert player.saved().grid()[1] == ".3.."
    expect(page.locator("#clock")).to_have_text(re.compile(r"^\s*[01]:\d\d\s*$"))


def test_the_next_puzzle_is_awaited_while_its_shelf_is_empty(newcomer):
    made = samples.sample(5, "expert")  # a shelf that no other test stocks
    player = newcomer.open(samples.text_of(made))
    player.type_rows(re.findall(".....", "".join(map(str, made.solution))))
    player.press("Next puzzle")
    expect(player.page.get_by_text("Your next puzzle is being made")).to_be_visible()
    samples.stored(samples.fresh(5, "expert"))
    expect(player.cell("r1c1")).to_be_focused()
    expect(player.page.get_by_role("status")).to_be_empty()


def test_the_page_is_light_and_plays_without_storage_on_a_wrong_clock(site, visitor):
    page = visitor(site)
    page.add_init_script(
        """Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } });
        delete Crypto.prototype.randomUUID;
        delete Navigator.prototype.locks;
        const now = Date.now;
        Date.now = () => now() + 5 * 3600_000;"""
    )
    text, blanks = sudoku()
    player = Player(page).open(text, "coop")  # which loads all that a solo game does
    expect(page.locator("#room-panel")).not_to_be_empty()
    player.enter(**{blanks[0]: 5})
    player.saved().prefer("Draw heights as towers")
    expect(page.locator(".board.towers")).to_be_visible()
    expect(page.locator("#clock")).to_have_text(re.compile(r"^\s*[01]:\d\d\s*$"))

    assert_light(page)
