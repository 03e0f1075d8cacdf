"""Lessons and practice, in Chromium."""

from playwright.sync_api import expect

from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.pages import cell, enter, expect_heights, open_puzzle


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth && innerWidth <= 360")


def test_the_rules_are_live_on_a_phone_and_lead_to_a_first_puzzle(site, visitor):
    samples.stored()
    page = visitor(site, phone=True)
    page.goto("/learn/")
    rules = page.get_by_role("region", name="The rules")
    clue = rules.locator('[data-clue][role="button"]').first
    clue.tap()
    expect(rules).to_contain_text(f"This clue sees {clue.inner_text()} building")
    expect(page.get_by_role("grid", name="A Skyscraper Sudoku puzzle")).to_be_visible()
    rules.get_by_role("button", name="Empty it, and try").tap()
    blank = rules.locator('[data-height=""]:visible').first.element_handle()
    blank.tap()
    rules.locator('[data-key="2"]').tap()
    assert blank.get_attribute("data-height") == "2"
    assert_fits(page)
    assert_accessible(page)

    page.get_by_role("button", name="Play a 4×4").tap()
    expect(page.locator("#board").get_by_role("gridcell")).to_have_count(16)


def test_a_variants_lesson_is_live_on_a_phone_and_leads_to_its_practice(site, visitor):
    page = visitor(site, phone=True)
    page.goto("/learn/")
    page.get_by_role("link", name="Sum Skyscrapers").tap()
    rule = page.get_by_role("region", name="The rule, on a board")
    clue = rule.locator('[data-clue][role="button"]').first
    clue.tap()
    expect(rule).to_contain_text(f"sum of {clue.inner_text()}, sees {clue.inner_text()}.")

    page.goto("/learn/rules/parks/")
    expect(rule.locator(".board:visible .cell .park")).to_have_count(5)
    expect(rule.get_by_role("img", name="park").locator(".park")).to_have_count(1)
    expect(page.get_by_role("group", name="Example, step by step")).to_have_count(4)
    assert_fits(page)
    assert_accessible(page)

    with page.expect_response("**/1.json") as fetched:
        page.get_by_role("link", name="Practise this : Where a park can lie").tap()
    where, park = fetched.value.json()["answers"][0]["removals"][0]
    cell(page, where, 5).tap()
    page.locator(f'[data-key="{park}"]').tap()
    expect(page.get_by_role("status")).to_contain_text("Yes!")


def test_a_hint_leads_to_its_lesson_and_that_to_practice(site, visitor):
    game = visitor(site)
    open_puzzle(game, samples.text_of(samples.sample()))
    game.get_by_role("button", name="Hint").click()
    game.get_by_role("button", name="Tell me more").click()
    address = game.get_by_role("link", name="Learn this technique").get_attribute("href")
    page = game.context.new_page()
    page.goto(address)
    example = page.get_by_role("group", name="Example, step by step")
    expect(example.locator(".cell:is(.reason, .target)").first).to_be_visible()
    assert_accessible(page)
    example.get_by_role("button", name="Previous step").click()
    expect(example.locator(".cell:is(.reason, .target)")).to_have_count(0)

    page.get_by_role("link", name="Practise this").click()
    expect(page).to_have_url(f"{site.url}{address}practice/")


def test_practice_judges_a_height_and_keeps_the_score(site, visitor):
    page, address = visitor(site), "/learn/hidden-single/"
    with page.expect_response("**/1.json") as fetched:
        page.goto(f"{address}practice/")
    where, height = fetched.value.json()["answers"][0]["placements"][0]
    enter(page, [(where, height % 4 + 1)], 4)
    expect(page.get_by_role("status")).to_contain_text("does not go there")
    expect_heights(page, [(where, 0)], 4)
    enter(page, [(where, height)], 4)
    expect(page.get_by_role("status")).to_contain_text("Yes!")

    page.reload()
    expect(page.get_by_text("Practice 2 of")).to_be_visible()
    page.goto("/learn/")
    expect(page.locator(f'.ladder a[href="{address}"]')).to_contain_text("Found 1 time")


def test_ruling_out_a_note_on_a_phone_after_the_first_load_fails(site, visitor):
    page = visitor(site, phone=True)
    page.route("**/1.json", lambda route: route.abort(), times=1)
    page.goto("/learn/too-close/practice/")
    with page.expect_response("**/1.json") as fetched:
        page.get_by_role("button", name="Try again").tap()
    *_, last = (each for each in fetched.value.json()["answers"] if not each["placements"])
    where, height = last["removals"][0]
    expect(page.get_by_text("rules out a note")).to_be_visible()
    page.get_by_role("button", name="Nudge").tap()
    expect(page.locator(".clue.reason")).to_have_count(1)
    cell(page, where, 4).tap()
    page.locator(f'[data-key="{height}"]').tap()
    expect(page.get_by_role("status")).to_contain_text("Yes!")
    page.get_by_role("slider", name="Step").press("End")
    expect(cell(page, where, 4).locator(".struck").first).to_have_text(str(height))
    assert_fits(page)
    assert_accessible(page)

    page.get_by_role("button", name="Next position").tap()
    second = page.request.get("/learn/too-close/practice/2.json").json()
    page.get_by_role("button", name="Show me", disabled=False).tap()
    first = second["answers"][0]["scenes"][0]["screens"][0]
    expect(page.locator(".step-words")).to_contain_text(first["text"])


def test_an_answer_is_argued_a_screen_at_a_time_by_keyboard(site, visitor):
    page = visitor(site, phone=True)
    with page.expect_response("**/1.json") as fetched:
        page.goto("/learn/counting/practice/")
    (scene,) = fetched.value.json()["answers"][0]["scenes"]
    assert any(screen["side_view"] for screen in scene["screens"])
    page.get_by_role("button", name="Show me", disabled=False).press("Enter")
    expect(page.locator("#announcements")).to_contain_text(scene["screens"][0]["text"])
    expect(page.locator("#drill-board .board")).to_be_in_viewport(ratio=1)
    for screen in scene["screens"]:
        expect(page.locator(".step-words p")).to_have_text(screen["text"])
        expect(page.locator(".cell.ghost")).to_have_count(len(screen["ghosts"]))
        expect(page.locator(".cell.failing")).to_have_count(len(screen["failing"]))
        expect(page.locator(".notes .struck")).to_have_count(len(screen["struck"]))
        expect(page.locator(".skyline")).to_have_count(int(bool(screen["side_view"])))
        assert_fits(page)
        page.keyboard.press("Enter")
    expect(page.locator(".step-words")).to_have_attribute("aria-live", "polite")


def test_practice_keeps_the_keyboard_the_notes_and_the_task_in_view(site, visitor):
    page = visitor(site, phone=True)
    page.set_viewport_size({"width": 360, "height": 560})
    with page.expect_response("**/1.json") as fetched:
        page.goto("/learn/too-close/practice/")
    where, height = fetched.value.json()["answers"][0]["removals"][0]
    cell(page, where, 4).click()
    notes = cell(page, where, 4).inner_text()
    page.get_by_role("button", name="Erase").click()
    expect(page.get_by_role("status")).to_contain_text("one of those notes is right")
    assert cell(page, where, 4).inner_text() == notes

    page.get_by_role("button", name="Nudge").click()
    page.keyboard.press(str(height))
    expect(page.get_by_role("status")).to_contain_text("Yes!")
    expect(page.locator("#drill-task")).not_to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Next position").click()
    expect(page.locator("#drill-task")).to_be_in_viewport(ratio=1)
    expect(page.locator("#drill-board .cell:focus")).to_have_count(1)
