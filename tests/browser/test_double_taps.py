"""A double tap sends a form once, and the Back button makes it ready again."""

import pytest
from playwright.sync_api import expect

from play.models import Room
from puzzles.models import Puzzle
from skyscrapers_site.accounts.models import User
from tests import samples
from tests.browser.axe import assert_accessible
from tests.players import PASSWORD

# Two separate presses, the second while the first is on its way. Gives how many were let through.
TAP_TWICE = """async (button) => {
  let sent = 0;
  addEventListener("submit", (event) => { sent += !event.defaultPrevented; });
  button.click();
  await new Promise((resolve) => setTimeout(resolve));
  button.click();
  return sent;
}"""


def tap_twice(page, name):
    page.wait_for_load_state()
    with page.expect_navigation():
        assert page.get_by_role("button", name=name, exact=True).first.evaluate(TAP_TWICE) == 1


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("/", "Start race"),
        ("/open/?example", "Play solo"),
        ("/p/{puzzle}/", "Start co-op"),
    ],
)
def test_a_double_tap_starts_one_game_and_a_press_after_back_another(site, visitor, path, button):
    samples.stored(samples.fresh(5))
    puzzle = samples.stored(samples.fresh(), Puzzle.Status.PUBLISHED, Puzzle.Origin.IMPORTED)
    page, before = visitor(site, phone=True), Room.objects.count()
    page.goto(path.format(puzzle=puzzle.pk))
    tap_twice(page, button)
    first = page.url
    assert "/g/" in first
    assert Room.objects.count() == before + 1
    page.go_back()
    page.get_by_role("button", name=button).dblclick()
    page.wait_for_url("**/g/*/")
    assert page.url != first
    assert Room.objects.count() == before + 2


def test_the_account_forms_and_the_bench(site, visitor):
    page = visitor(site)
    page.goto("/accounts/signup/")
    page.get_by_label("Name").fill("Tapper")
    for field in page.locator('[type="password"]').all():
        field.fill(PASSWORD)
    tap_twice(page, "Sign up")
    expect(page.get_by_role("alert")).to_have_text("You are signed in as Tapper.")

    User.objects.filter(username="Tapper").update(is_superuser=True)
    page.goto("/admin/accounts/user/")
    page.get_by_role("link", name="Add user").click()
    page.get_by_label("Name").fill("Added")
    for field in page.locator('[type="password"]').all():
        field.fill(PASSWORD)
    assert_accessible(page)
    tap_twice(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("was added")
    tap_twice(page, "Sign out")
    expect(page.get_by_role("alert")).to_contain_text("signed out")
    page.get_by_role("link", name="API for programmers").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("API")


def test_the_second_click_of_a_pair_presses_nothing_on_the_next_page(site, visitor):
    page = visitor(site)
    page.goto("/open/?example")
    page.evaluate(
        "addEventListener('submit', (event) => { window.sent = true; event.preventDefault() })"
    )
    page.get_by_role("button", name="Play solo").hover()
    for count, sent in [(2, None), (1, True)]:
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        assert page.evaluate("window.sent") is sent


def test_a_form_whose_page_stays_is_released(site, visitor):
    """As after a download, the Stop button, or a return to a page that the browser kept alive."""
    page = visitor(site)
    page.clock.install()
    page.goto("/open/?example")
    page.route("**/open/", lambda route: route.fulfill(status=204))
    button, stamps = page.get_by_role("button", name="Play solo"), []
    for release in (
        lambda: page.clock.run_for(10_000),
        lambda: page.get_by_label("Puzzle").press("x"),
        lambda: page.evaluate(
            "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
        ),
        lambda: None,
    ):
        assert button.get_attribute("aria-disabled") is None
        with page.expect_response("**/open/") as answer:
            button.click(no_wait_after=True)
        stamps.append(answer.value.request.post_data_json["shown_at"])
        expect(button).to_have_attribute("aria-disabled", "true")
        release()
    assert stamps[0] == stamps[2] != stamps[3]
