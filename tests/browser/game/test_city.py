"""The city: at the finish, during play, and on the front page."""

import json
import re
import textwrap

import pytest
from playwright.sync_api import expect

from play.models import Room
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import SOLUTION, Player, on_both
from tests.browser.pages import expect_solved
from tests.browser.room import assert_fits

LOT_ON_TOP = "([x, y]) => document.elementFromPoint(x, y).closest('[data-lot]')?.dataset.lot"


def still(page):
    """The picture, once it has come to rest."""
    picture = page.locator(".city-picture svg:not([data-moving])")
    expect(picture).to_be_visible()
    return picture


def lit(page):
    return sorted(map(int, page.locator('#city [data-look="seen"] text').all_text_contents()))


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(player, start, right):
    page, (x, y) = player.page, start
    if not player.phone:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + right, y, steps=3)
        page.mouse.up()
        return
    screen = page.context.new_cdp_session(page)
    for kind, part in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
        points = [{"x": x + right * part, "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.detach()


def solve(player, rows=SOLUTION):
    player.cell("r1c1").focus()
    player.type_rows(rows)
    expect_solved(player.page)


@on_both
def test_a_solved_grid_rises_into_a_city_that_turns_to_any_clue(player):
    page, caption = player.page, player.page.locator("#city-caption")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    assert not [name for name in loaded if "/city/" in name]
    solve(player)
    assert "".join(
        still(page).locator(f'.tower[data-lot="{cell}"]').text_content() for cell in range(16)
    ) == "".join(SOLUTION)
    for part in (player.button("Next puzzle"), page.locator("#result"), page.locator("#review")):
        expect(part).to_be_in_viewport(ratio=1)

    # The keys walk round the block from the bottom left, and pass over the slots with no clue.
    player.type("ArrowRight", "ArrowRight")
    expect(player.announcements).to_contain_text(
        "From the bottom clue of column 2: 1 seen, 4 seen, 3 hidden, 2 hidden. This clue sees 2"
    )
    player.press("Next clue")
    expect(player.announcements).to_contain_text("From the bottom clue of column 4: 3 seen")
    assert lit(page) == [3, 4]
    assert_accessible(page)

    # From the street, the picture itself hides what the rule does.
    player.press("Stand at the clue")
    numbers = {
        cell: still(page).locator(f'.tower[data-lot="{cell}"] text') for cell in (15, 11, 7, 3)
    }
    assert [page.evaluate(LOT_ON_TOP, middle(each)) for each in numbers.values()] == [
        *("15", "15", "15", "3")
    ]
    player.type("Escape")
    expect(caption).to_contain_text("Drag to turn the city")

    left = still(page).locator('[data-slot="8"]')
    expect(left).to_have_attribute("data-behind", "")
    drag(player, middle(still(page)), still(page).bounding_box()["width"] * 0.45)
    expect(left).not_to_have_attribute("data-behind", "")
    player.tap(left)
    expect(caption).to_contain_text("This clue sees 4 buildings")
    assert lit(page) == [1, 2, 3, 4]

    player.press("Show the grid")
    expect(page.locator(".city")).to_have_count(0)
    player.press("Show the city")
    expect(page.locator(".city")).to_be_focused()
    samples.stored()
    player.press("Next puzzle")
    expect(player.key(1)).to_be_visible()
    expect(page.locator(".city")).to_have_count(0)


def test_with_reduced_motion_nothing_moves_and_a_daily_still_fits(newcomer):
    player, page = newcomer, newcomer.page
    page.emulate_media(reduced_motion="reduce")
    page.goto("/daily/")
    player.tap(page.locator('form[action$="/easy/start/"] button'))
    expect(player.saved().key(1)).to_be_visible()
    page.evaluate(
        """new MutationObserver(() => window.moved ||= !!document.querySelector("[data-moving]"))
          .observe(document, { subtree: true, childList: true, attributes: true })"""
    )
    puzzle = Room.objects.get(code=page.url.split("/")[-2]).games.get().puzzle
    solve(player, textwrap.wrap(puzzle.solution, 5))
    page.locator(".city").press("Escape")
    player.press("Next clue")
    assert lit(page)
    assert page.evaluate("[window.moved, document.getAnimations().length]") == [False, 0]
    expect(page.locator("#standing a").first).to_be_visible()
    expect(page.locator("#review")).to_be_in_viewport(ratio=1)
    assert_fits(page)

    player.cell("r1c1").focus()
    expect(page.locator(".city")).to_have_count(0)


@pytest.mark.parametrize("lost", ["over_board.*.js", "city.css"])
def test_a_city_that_cannot_load_leaves_the_plain_finish(site, visitor, lost):
    player = Player(visitor(site)).open()
    page = player.page
    page.route(f"**/city/{lost}", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        solve(player)
    expect(page.locator("#notice")).to_be_hidden()
    player.press("Show the city")
    expect(page.locator("#notice")).to_contain_text("The city did not load.")
    expect(page.locator(".city")).to_have_count(0)
    expect(player.button("Next puzzle")).to_be_visible()


def test_a_child_builds_in_the_city_with_a_partner(newcomer, site, visitor):
    child, page = newcomer.open(mode="coop"), newcomer.page
    partner = Player(visitor(site)).visit(f"/g/{child.code}/")
    child.press("Show the city")
    expect(still(page).locator(".tower")).to_have_text(["3"])
    child.tap(page.locator('.lot[data-lot="0"]'), child.key(1))
    partner.expect_height("r1c1", 1)
    expect(page.locator('.tower[data-lot="0"][data-selected]')).to_have_text("1")

    partner.enter(r1c2=1)
    expect(page.locator(".tower[data-repeated]")).to_have_count(2)
    partner.enter(r1c2=2)
    child.tap(still(page).locator('[data-slot="8"]'))
    expect(page.locator("#city-caption")).to_have_text("Wants 4, sees 2 so far.")
    partner.enter(r1c2=0)
    expect(page.locator("#city-caption")).to_have_text("Wants 4, sees 1 so far.")
    assert_accessible(page)

    child.press("Hint")
    expect(page.locator(".city")).to_be_hidden()
    child.type("Escape")
    expect(page.locator(".city")).to_be_visible()
    child.reload()
    expect(page.locator(".tower")).to_have_count(2)


def test_a_pause_covers_the_city(player):
    player.press("Show the city")
    still(player.page)
    player.press("Pause")
    expect(player.page.locator(".city")).to_be_hidden()
    player.press("Resume")
    still(player.page)


def test_combined_rules_are_all_drawn(newcomer):
    rows = ["1234", "3412", "4321", "2143"]
    regions = [[0, 0, 1, 1], [0, 0, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]]
    givens = [[-1 if h == "4" else int(h) for h in row] for row in ["0234", *rows[1:]]]
    rules = {"parks": 1, "clue": "sum", "diagonals": True, "regions": regions}
    clues = {"top": [0] * 4, "bottom": [0] * 4, "left": [0, 0, 0, 5], "right": [0] * 4}
    page = newcomer.open(json.dumps({"size": 4, "rules": rules, "givens": givens, **clues})).page
    newcomer.enter(r1c1=1)
    newcomer.press("Next clue")
    expect(page.locator("#city-caption")).to_have_text(
        "This clue adds up what it sees: 2 + 3 = 5. A park is never seen."
    )
    counts = [page.locator(f"#city .{n}").count() for n in ("tower", "tree", "border", "avenue")]
    assert counts == [12, 4, 4, 2]


def test_the_front_page_shows_the_variant_that_is_chosen(newcomer):
    page, caption = newcomer.page, newcomer.page.locator("#city-caption")
    page.emulate_media(reduced_motion="reduce")
    page.goto("/")
    page.get_by_label("Size").select_option("5")
    for variant, part, count in [
        ("Parks", "tree", 5),
        ("Diagonal", "avenue", 2),
        ("Irregular", "border", 5),
    ]:
        page.get_by_role("radio", name=variant).check()
        expect(page.locator(f"#city .{part}")).to_have_count(count)
        expect(caption).to_contain_text(f"sees {len(lit(page))} building")

    page.get_by_role("radio", name="Sum").check()
    expect(caption).to_contain_text("adds up")
    clue = page.locator('#city [data-look="from"]')
    expect(caption).to_contain_text(f"{' + '.join(map(str, lit(page)))} = {clue.text_content()}.")

    page.get_by_role("radio", name="Mixed").check()
    expect(caption).to_contain_text("first")
    told = set()
    page.locator(".city").press("Escape")
    for _ in range(20):
        newcomer.type("ArrowRight")
        seen, number = lit(page), int(clue.text_content())
        reading = re.search("both|counts|not a count", caption.text_content())[0]
        truths = {(True, True): "both", (True, False): "counts", (False, True): "not a count"}
        assert reading == truths[len(seen) == number, seen[0] == number]
        told.add(reading)
    assert {"counts", "not a count"} <= told
