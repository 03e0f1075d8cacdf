"""Three people in a co-op room, from the lobby to a second puzzle."""

import re

from playwright.sync_api import expect

from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import SMALL
from tests.browser.pages import enter, expect_heights, expect_solved
from tests.browser.room import MARKUP, WIDEST, Member, assert_fits


def test_three_friends_solve_together_and_play_again(new_site, visitor):
    site, made = new_site(), samples.fresh()
    ada = Member(visitor(site, permissions=["clipboard-read", "clipboard-write"]))
    ada.open(samples.text_of(made), "coop").rename("Ada")
    ada.press("Copy link")
    expect(ada.button("Copied")).to_be_visible()
    link = ada.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{site.url}/g/{ada.code}/"
    expect(ada.panel.get_by_role("img")).not_to_have_js_property("naturalWidth", 0)

    bo = Member(visitor(site)).visit(link).rename(MARKUP)
    cy = Member(visitor(site, phone=True), phone=True)
    cy.page.goto("/join/")
    cy.page.get_by_label("Room code").fill(f"{ada.code[:3]} {ada.code[3:]}".lower())
    cy.press("Join")
    cy.saved().rename(WIDEST)
    expect(ada.panel.locator(".people bdi")).to_have_text(["Ada", MARKUP, WIDEST])

    bo.say("<b>top row</b> is mine")
    expect(ada.chat).to_have_text([f"{MARKUP} <b>top row</b> is mine"])
    expect(cy.page.locator("#room-strip")).to_contain_text("<b>top row</b> is mine")
    expect(cy.announcements).to_contain_text("says: <b>top row</b>")
    expect(cy.page.locator("#room-badge")).to_have_attribute("data-unread", "")
    cy.say("1234" * 70)
    expect(cy.page.locator("#room-badge")).not_to_have_attribute("data-unread", "")
    with cy.in_panel():
        assert_accessible(cy.page)

    blanks = samples.blanks(made)
    for player, part in [(bo, blanks[:2]), (cy, blanks[2:3]), (ada, blanks[3:])]:
        enter(player.page, part, 4)
        expect_heights(ada.page, part, 4)
    parts = [f"Ada{len(blanks) - 3} cells", f"{MARKUP}2 cells", f"{WIDEST}1 cell"]
    for player in (ada, bo, cy):
        expect_solved(player.page)
        expect(player.scores("Each player’s part")).to_have_text(parts)
    expect(bo.page.locator("#result-time")).to_have_text(ada.page.inner_text("#result-time"))
    expect(bo.button("Play again")).to_be_hidden()
    expect(bo.stage.get_by_role("link", name="Replay")).to_have_attribute(
        "href", f"/g/{ada.code}/1/"
    )
    assert_accessible(ada.page)
    assert_fits(cy.page)

    following = samples.fresh(4, "medium")
    ada.tap(ada.stage.get_by_text("Change the next puzzle"))
    ada.page.get_by_label("Level").select_option("medium")
    ada.press("Play again")
    expect(ada.stage).to_contain_text("A new puzzle is still being made.")
    samples.stored(following)
    for player in (ada, bo, cy):
        expect(player.page.locator("#title")).to_have_text("4×4 · Medium")
    bo.solve()
    total = 2 + len(samples.blanks(following))
    expect(cy.scores("Running score").first).to_have_text(f"1{MARKUP}{total} cells")
    expect(cy.stage.get_by_role("link", name="Game 1")).to_be_visible()


def test_the_host_keeps_order(site, visitor, bot):
    ada = Member(visitor(site)).open(SMALL, "coop").rename("Ada")
    bo = Member(visitor(site)).visit(f"/g/{ada.code}/").rename("Bob")
    expect(bo.panel.get_by_text("Host controls")).to_be_hidden()
    expect(bo.page.get_by_role("button", name=re.compile("^Manage"))).to_have_count(0)

    ada.rename("Bo", whom="Bob")
    bo.press("Change my name")
    bo.page.get_by_label("Nickname").fill("Rude")
    bo.press("Rename")
    expect(bo.page.get_by_role("alert")).to_have_text("The host chose your name here.")
    assert_accessible(bo.page)
    bo.type("Escape")

    cy = bot(site).join(ada.code)
    cy.ask("rename", name="Cy")
    expect(ada.person("Cy")).to_contain_text("here")
    cy.send("away", on=True)
    expect(ada.person("Cy")).to_contain_text("away")
    cy.close()
    expect(ada.person("Cy")).to_contain_text("gone")

    bo.say("something rude")
    ada.tap(ada.panel.get_by_text("Host controls"))
    ada.page.get_by_label("Allow chat").uncheck()
    expect(bo.panel).to_contain_text("The host has switched chat off.")
    expect(bo.page.get_by_label("Message", exact=True)).to_be_hidden()
    expect(bo.chat).to_have_count(0)
    ada.page.get_by_label("newcomers only watch").check()
    ada.page.get_by_label("Allow chat").check()
    expect(bo.chat).to_have_count(1)

    di = Member(visitor(site)).visit(f"/g/{ada.code}/").rename("Di")
    expect(ada.person("Di")).to_contain_text("watching")
    di.page.get_by_label("I am playing").click()
    expect(di.page.get_by_role("alert")).to_contain_text("The host has locked this room")
    expect(di.page.get_by_label("I am playing")).not_to_be_checked()

    ada.press("Manage Bo", "Kick", "Cancel", "Kick", "Yes, kick")
    expect(bo.page.get_by_role("alert")).to_contain_text("The host has removed you")
    expect(di.person("Bo")).to_have_count(0)
    expect(di.chat).to_have_count(0)
    assert bo.page.reload().status == 403

    ada.press("Manage Di", "Make host")
    expect(ada.panel.get_by_text("Host controls")).to_be_hidden()
    expect(di.announcements).to_contain_text("You are now the host")
    di.page.get_by_label("I am playing").check()
    expect(di.key(1)).to_be_visible()
    di.enter(r1c1=1)
    ada.expect_height("r1c1", 1)

    wall = ada.page
    wall.goto(f"/g/{ada.code}/projector/")
    ada.expect_height("r1c1", 1)
    expect(wall.get_by_role("listitem").first).to_have_text("Di1 cell")
    assert_accessible(wall)
