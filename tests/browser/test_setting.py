"""A player sets a puzzle on a phone, a friend solves it, and a curator accepts it."""

from playwright.sync_api import expect

from tests import curators, samples
from tests.browser import pages
from tests.browser.axe import assert_accessible


def arrive(visitor, site, *groups, **options):
    page, client = visitor(site, **options), curators.signed_in(*groups)
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": site.url}
    page.context.add_cookies([cookie])
    return page


def test_a_puzzle_is_set_solved_rated_and_accepted(visitor, site):
    made, setter = samples.fresh(), arrive(visitor, site, phone=True)
    setter.goto("/open/")
    setter.get_by_role("link", name="set a puzzle").tap()
    setter.get_by_label("Size").select_option("skyscrapers-4")
    lines = ["top clue of column", "bottom clue of column", "left clue of row", "right clue of row"]
    labels = [f"{line} {n}" for line in lines for n in range(1, 5)]
    labels += [f"row {row}, column {column}" for row in range(1, 5) for column in range(1, 5)]
    for label, number in zip(labels, made.puzzle.clues + made.puzzle.givens, strict=True):
        if number:
            setter.get_by_label(label, exact=True).tap()
            setter.keyboard.insert_text(str(number))  # as a phone's keyboard does, with no key
    setter.get_by_label("Title").fill("First light")
    setter.reload()
    expect(setter.get_by_label("Title")).to_have_value("First light")
    expect(setter.locator("#verdict")).to_have_text("One solution")
    assert setter.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(setter)
    setter.get_by_role("button", name="Save").tap()
    link = setter.get_by_label("Puzzle link").input_value()
    setter.get_by_role("button", name="Offer to the curators").tap()
    expect(setter.get_by_role("button", name="Withdraw the offer")).to_be_visible()

    friend = visitor(site)
    friend.goto(link)
    friend.get_by_role("button", name="Start").click()
    pages.enter(friend, samples.blanks(made), 4)
    pages.expect_solved(friend)
    friend.get_by_role("link", name="Back to First light").click()
    friend.get_by_role("button", name="4 stars").click()
    expect(friend.get_by_role("button", name="4 stars")).to_have_attribute("aria-pressed", "true")
    assert_accessible(friend)

    curator = arrive(visitor, site, "Curators")
    curator.goto("/admin/")
    curator.get_by_role("link", name="an answer").click()
    offer = curator.get_by_role("form", name="First light")
    offer.get_by_label("Reply").fill("A fine opening.")
    offer.get_by_label("Reply").press("Enter")
    assert_accessible(curator)
    offer.get_by_role("button", name="Accept and publish").click()
    expect(offer).to_be_hidden()

    setter.reload()
    for text in ("The curators accepted it.", "A fine opening.", "Beauty 4.0 of 5"):
        expect(setter.get_by_text(text)).to_be_visible()
    expect(setter.locator(".times tbody tr")).to_have_count(1)
    assert_accessible(setter)
    setter.goto("/editor/")
    expect(setter.locator("#report")).to_contain_text("Type a clue to begin.")


def test_half_painted_regions_survive_a_reload_until_they_are_discarded(visitor, site):
    page = arrive(visitor, site, "Curators")
    for address in ("/editor/", f"{curators.PUZZLES}add/"):
        page.goto(address)
        page.get_by_text("More rules").click()
        page.get_by_label("Regions").check()
        painted = page.locator("#grid .painted")
        for cell in range(3):
            page.locator("#grid .plot").nth(cell).click()
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.locator(".errorlist")).to_contain_text("22 cells are in none yet")
        page.locator("#grid .cell").nth(3).press("b")
        page.goto(address)
        expect(painted).to_have_text(["A", "A", "A", "B"])
        expect(page.get_by_label("Regions")).to_be_visible()
        page.get_by_role("button", name="Undo").click()
        expect(painted).to_have_count(3)
        page.get_by_role("button", name="Discard it").click()
        expect(page.locator("#restored")).to_be_hidden()
        expect(painted).to_have_count(0)
