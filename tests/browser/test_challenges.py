"""Ada solves a puzzle, and a friend with a phone and no account races her later."""

from playwright.sync_api import expect

from tests import samples
from tests.browser import pages
from tests.browser.axe import assert_accessible


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_friend_takes_a_challenge_and_both_compare_their_solves(visitor, site):
    made, ada, friend = samples.fresh(), visitor(site), visitor(site, phone=True)
    blanks = samples.blanks(made)
    pages.open_puzzle(ada, samples.text_of(made))
    assert friend.goto(ada.url).status == 403
    expect(friend.get_by_text("Ask them to press “Challenge a friend”")).to_be_visible()
    pages.enter(ada, blanks, 4)
    ada.get_by_role("button", name="Challenge a friend").click()
    expect(ada.get_by_label("Challenge link")).to_be_focused()
    link, time = ada.get_by_label("Challenge link").input_value(), ada.inner_text("#result-time")
    assert_accessible(ada)

    friend.goto(link)
    expect(friend.locator(".figure")).to_have_text(time)
    assert_accessible(friend)
    friend.get_by_role("button", name="Start").tap()
    expect(friend.get_by_text(f"To beat: {time}")).to_be_visible()
    expect(friend.locator("#rival-theirs")).not_to_have_attribute("value", "0")
    pages.enter(friend, blanks, 4)
    pages.expect_solved(friend)
    friend.get_by_role("link", name="Back to").tap()
    expect(friend.locator("tr.you")).to_be_visible()
    name = friend.inner_text("tr.you bdi")
    friend.get_by_role("link", name="Compare your solves").tap()
    expect(friend.locator("#gains tbody tr").first).to_be_visible()
    expect(friend.locator(".duel .filled")).to_have_text([f"0 of {len(blanks)}"] * 2)
    friend.locator("#scrub").press("End")
    expect(friend.locator(".duel .filled")).to_have_text([f"{len(blanks)} of {len(blanks)}"] * 2)
    left, right = (friend.locator(".duel .picture").nth(side).bounding_box() for side in (0, 1))
    assert left["y"] == right["y"]
    assert_fits(friend)
    assert_accessible(friend)

    ada.goto("/me/")
    ada.get_by_role("button", name="Challenge a friend").click()
    expect(ada.get_by_label("Challenge link")).to_have_value(link)
    assert_accessible(ada)
    ada.get_by_role("link", name=f"Compare {name}’s solve").click()
    expect(ada.locator("#gains thead")).to_contain_text(name)


def test_a_racer_can_challenge_while_the_race_runs_and_a_rival_still_solving_cannot(
    visitor, site, bot
):
    made, winner, rival = samples.fresh(), visitor(site), visitor(site)
    host = bot(site).open(made, "race")
    for page in (winner, rival):
        page.goto(f"/g/{host.code}/")
    host.until(lambda: len(host.state["members"]) == 3)
    host.ask("start")
    pages.enter(winner, samples.blanks(made), 4)
    winner.get_by_role("button", name="Challenge a friend").click()
    link = winner.get_by_label("Challenge link").input_value()
    expect(rival.get_by_role("button", name="Challenge a friend")).to_be_hidden()
    rival.goto(link)
    expect(rival.get_by_text("set aside")).to_be_visible()
    expect(rival.get_by_role("button", name="Start")).to_be_hidden()
