"""A curator at the bench, and the players who get what they made."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from puzzles import formats
from puzzles.engine import solving_path, step_screens
from puzzles.engine.ruleset import ruleset
from puzzles.library import dailies
from puzzles.models import Puzzle, Vote
from tests import curators, samples
from tests.browser import pages
from tests.browser.axe import assert_accessible
from tests.players import PASSWORD


def report(page):
    expect(page.locator("#report")).to_have_attribute("aria-busy", "false")
    return page.locator("#report")


def let_the_job_work(page):
    """A small import is done within its request, unless the machine is very slow."""
    page.wait_for_url(f"**{curators.JOBS}*/change/")
    curators.work()


def test_an_ambiguous_import_is_repaired_and_becomes_the_daily(visitor, new_site, tmp_path):
    site = new_site(SKYSCRAPERS_DAILY_LINEUP="mini:skyscrapers:4:easy")
    user = curators.member("Curators")
    user.set_password(PASSWORD)
    user.save()
    entries = [formats.Entry(curators.ambiguous(), "Two ways"), samples.fresh(5).puzzle]
    file = tmp_path / "club.txt"
    file.write_text(formats.write_all(entries, "text") + "\n4:1/2/3", "utf-8")

    page = visitor(site)
    page.goto("/admin/")
    page.get_by_label("Name").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="Import puzzles").click()
    page.get_by_label("File").set_input_files(file)
    assert_accessible(page)
    page.get_by_role("button", name="Preview").click()
    let_the_job_work(page)
    expect(page.locator('[data-verdict="several"]')).to_contain_text("Two ways")
    expect(page.locator('[data-verdict="unreadable"]')).to_be_visible()
    assert_accessible(page)
    assert not Puzzle.objects.exists()
    page.get_by_role("button", name="Import 2 new puzzles").click()
    let_the_job_work(page)

    page.get_by_role("link", name="Repair in the editor").click()
    expect(report(page)).to_contain_text("Several solutions")
    assert_accessible(page)
    while "Several" in report(page).inner_text():
        differing = page.locator("#grid .differs").first
        differing.press(differing.get_attribute("placeholder")[0])
    expect(report(page)).to_contain_text("One solution")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("link", name="Schedule as a daily").click()
    expect(page.get_by_label("Day")).to_have_value(str(dailies.today()))
    assert_accessible(page)
    page.get_by_role("button", name="Schedule").click()
    expect(page.locator('[aria-current="date"]')).to_contain_text("Mini: Two ways")
    assert_accessible(page)

    puzzle, player = Puzzle.objects.get(title="Two ways"), visitor(site, phone=True)
    assert puzzle.value.clues == curators.ambiguous().clues
    player.goto("/daily/")
    player.get_by_role("button", name="Start").click()
    solve(player, puzzle)
    assert puzzle.dailies.get().attempts.get().game.solves.exists()
    harder = player.get_by_role("button", name="Harder")
    harder.click()
    expect(harder).to_have_attribute("aria-pressed", "true")
    assert Vote.objects.get(puzzle=puzzle).felt == "harder"


@pytest.fixture
def curator(visitor, site):
    page, client = visitor(site), curators.signed_in("Curators", "Moderators")
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": site.url}
    page.context.add_cookies([cookie])
    return page


def test_the_editor_follows_the_keys(curator):
    page, made = curator, samples.fresh()
    puzzle = curators.kept(made.puzzle, "draft")
    page.goto(f"{curators.PUZZLES}{puzzle.pk}/change/")
    expect(report(page)).to_contain_text(f"Easy, effort {made.rating.effort}.")
    page.get_by_role("button", name="Next step").click()
    first = step_screens(made.puzzle, solving_path(made.puzzle)[0])[0]
    expect(page.locator("#path")).to_contain_text(first.text)
    expect(page.locator("#path .cell:is(.reason, .target)").first).to_be_visible()

    corner, height = page.get_by_label("row 1, column 1", exact=True), str(made.solution[0])
    corner.press(height)
    expect(report(page)).to_contain_text("Redundant, and circled")
    expect(corner).to_contain_class("spare")
    assert_accessible(page)
    corner.press("9")
    expect(corner).to_have_value(height)
    for key in ("ArrowRight", height):
        page.keyboard.press(key)
    expect(report(page)).to_contain_text("No solution")
    expect(corner).to_contain_class("fault")
    page.keyboard.press("Control+z")
    expect(report(page)).to_contain_text("One solution")

    page.get_by_label("Size").select_option("sudoku-6")
    expect(page.locator("#grid .cell")).to_have_count(36)
    expect(page.locator("#grid .plot.top")).to_have_count(18)
    expect(page.locator("#grid .plot.left")).to_have_count(12)
    expect(report(page)).to_contain_text("Type a clue to begin.")
    page.get_by_label("top clue of column 2", exact=True).press("3")
    page.get_by_role("button", name="Give").click()
    expect(page.locator("#grid .cell:focus")).not_to_have_value("")
    page.get_by_label("Size").select_option("skyscrapers-4")
    expect(corner).to_have_value(height)


def drag(page, cells, touch):
    """One stroke over these cells, with a finger or with the mouse."""
    plots = page.locator("#grid .plot")
    plots.nth(cells[0]).scroll_into_view_if_needed()
    boxes = [plots.nth(cell).bounding_box() for cell in cells]
    points = [{"x": at["x"] + at["width"] / 2, "y": at["y"] + at["height"] / 2} for at in boxes]
    if touch:
        session = page.context.new_cdp_session(page)
        moves = [("touchMove", [point]) for point in points[1:]]
        for kind, touching in (("touchStart", points[:1]), *moves, ("touchEnd", [])):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touching})
        return
    page.mouse.move(**points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(**point)
    page.mouse.up()


def test_regions_are_painted_and_saved_with_parks_and_sums(curator):
    page, regions = curator, tuple(map(int, "00011 20011 22331 24433 24443".replace(" ", "")))
    value = curators.under(ruleset(5, parks=1, regions=regions, clue="sum"))
    cells = [[cell for cell in range(25) if regions[cell] == region] for region in range(5)]
    fields = page.locator("#grid .cell")
    page.goto(f"{curators.PUZZLES}add/")
    expect(page.get_by_label("Regions")).to_be_hidden()
    page.get_by_text("More rules").click()
    page.get_by_label("Parks in each row").select_option("1")
    page.get_by_label("A clue gives").select_option("sum")
    page.get_by_label("Regions").check()
    expect(report(page)).to_contain_text("25 cells are in none yet")

    drag(page, cells[0], touch=False)
    page.get_by_role("radio", name="Region B").check()
    drag(page, cells[1], touch=True)
    expect(report(page)).to_contain_text("15 cells are in none yet")
    drag(page, cells[0], touch=False)
    page.keyboard.press("Control+z")
    page.get_by_role("radio", name="Region C").check()
    for region, key in ((2, "Space"), (3, "d"), (4, "d")):
        for cell in cells[region]:
            fields.nth(cell).press(key)
    expect(report(page)).to_contain_text("Each region needs 5 cells")
    assert_accessible(page)
    page.get_by_label("Regions").uncheck()
    page.get_by_label("Regions").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".errorlist")).to_contain_text("the one at row 3, column 3 has 10")
    for cell in cells[4]:
        fields.nth(cell).press("e")

    for cell, given in enumerate(value.givens):
        fields.nth(cell).press("p" if given == value.rules.park else str(given))
    clue = page.get_by_label("top clue of column 1", exact=True)
    clue.press_sequentially("10")
    expect(clue).to_have_value("10")
    clue.press_sequentially(str(value.clues[0]))
    expect(report(page)).to_contain_text("One solution")
    expect(page.locator('#grid [placeholder="P"]')).to_have_count(5)
    expect(page.locator("#path .cell .park")).to_have_count(4)
    page.get_by_label("Title").fill("Painted")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("alert")).to_have_text("Saved.")
    one_clue = replace(value, clues=value.clues[:1] + (0,) * 19)
    assert Puzzle.objects.get(title="Painted").value == one_clue


def test_the_other_pages_are_accessible_and_work_under_the_policy(curator):
    page, puzzle = curator, curators.kept(title="Listed", status="draft")
    collection = curators.collected("Accessible", puzzle, curators.kept())
    page.goto(f"{curators.PUZZLES}?q=Listed")
    page.locator("#action-toggle").check()
    page.get_by_label("Action:").select_option("publish")
    page.get_by_role("button", name="Go").click()
    expect(page.get_by_role("alert")).to_have_text("1 puzzle is now: Published.")
    page.locator("summary", has_text="Level").click()
    assert_accessible(page)

    page.goto(f"{curators.JOBS}generate/")
    page.get_by_label("How many").fill("1")
    page.get_by_role("button", name="Generate").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert_accessible(page)
    curators.work()
    expect(page.get_by_role("link", name="1 puzzle was added.")).to_be_visible()

    for address in (
        "/admin/",
        f"/admin/puzzles/collection/{collection.pk}/change/",
        f"{curators.PUZZLES}print/?collection={collection.pk}",
        "/admin/play/room/",
        "/collections/",
        collection.get_absolute_url(),
        puzzle.get_absolute_url(),
    ):
        page.goto(address)
        assert_accessible(page)


def solve(page, puzzle):
    blanks = [pair for pair in enumerate(puzzle.solution_grid) if puzzle.givens[pair[0]] == "0"]
    pages.enter(page, blanks, puzzle.size)
    pages.expect_solved(page)


def test_a_collection_is_ordered_and_played_in_that_order(curator, visitor, site):
    second, first = curators.kept(title="Dusk"), curators.kept(title="Dawn")
    collection = curators.collected("A day", second, first)
    curator.goto(f"/admin/puzzles/collection/{collection.pk}/change/")
    curator.get_by_label("Description").fill("From morning to night")
    curator.get_by_label("Place of Dawn").fill("1")
    curator.keyboard.press("Enter")
    expect(curator.get_by_role("alert")).to_have_text("Saved.")

    player = visitor(site, phone=True)
    player.goto(collection.get_absolute_url())
    expect(player.get_by_text("From morning to night")).to_be_visible()
    player.get_by_role("button", name="Play the next puzzle").click()
    for puzzle in (first, second):
        expect(player.locator("#game")).to_contain_text(puzzle.title)
        solve(player, puzzle)
        expect(player.get_by_text("From the collection A day")).to_be_visible()
        player.get_by_role("button", name="Next puzzle").click()
    expect(player.get_by_text("You have solved every puzzle in this collection.")).to_be_visible()
