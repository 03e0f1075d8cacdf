"""A teacher makes a class, and a host keeps a room's names in order."""

import re

from playwright.sync_api import expect

from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.room import MARKUP, Member, assert_fits
from tests.players import PASSWORD

ROSTER = f"Name\n1. Lovelace, Ada\n2. 王小明\n\n3. {MARKUP}\n"


def sign_up(page, name):
    page.goto("/accounts/signup/?next=/groups/")
    page.get_by_label("Name", exact=True).fill(name)
    for field in page.locator('[type="password"]').all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def links_on(page):
    cards = page.locator("[data-login-link]")
    expect(cards.first).to_be_visible()
    return [card.get_attribute("data-login-link") for card in cards.all()]


def test_a_class_from_its_roster_to_a_lost_card(site, visitor):
    samples.stored()
    teacher, ada, ming = visitor(site), visitor(site, phone=True), visitor(site)
    sign_up(teacher, "ms-okafor")
    press(teacher, "New group", "link")
    teacher.get_by_label("Name").fill("Class 7b")
    teacher.get_by_label("Roster").fill(ROSTER)
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Create group").dblclick()
    links = links_on(teacher)
    expect(teacher.locator(".login-card h3")).to_have_text(["Lovelace, Ada", "王小明", MARKUP])
    teacher.reload()
    assert links_on(teacher) == links
    assert_accessible(teacher)

    # One scans her card, and one types his code on a computer where a guest has played.
    sent = []
    ada.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))
    ada.goto(links[0])
    expect(ada).to_have_url(f"{site.url}/card/")
    assert_accessible(ada)
    press(ada, "Sign in")
    expect(ada.get_by_role("heading", name="Class 7b")).to_be_visible()
    assert links[0].partition("#")[2] not in "".join(sent) + site.log
    Member(ming).start("Start co-op")
    ming.goto("/")
    press(ming, "I have a login card", "link")
    expect(ming.get_by_text("left behind")).to_be_visible()
    ming.get_by_label("Login code").fill(teacher.locator("code").nth(1).inner_text().lower())
    press(ming, "Sign in")
    press(ming, "Members", "link")
    expect(ming.locator(".members li")).to_have_count(4)
    expect(ming.locator("main")).not_to_contain_text("Lovelace")

    press(teacher, "Coming up", "link")
    group = teacher.url
    press(teacher, "Open a room", "link")
    teacher.get_by_label("Size").select_option("4")
    teacher.get_by_label("Level").select_option("easy")
    assert_accessible(teacher)
    press(teacher, "Start race")
    teacher.get_by_text("Host controls").click()
    expect(teacher.get_by_label("Generated names only")).to_be_checked()
    expect(teacher.get_by_label("Allow chat")).not_to_be_checked()
    ada.reload()
    assert_fits(ada)
    assert_accessible(ada)
    ada.get_by_role("link", name=re.compile("Race .* Join")).click()
    expect(teacher.locator("#room-panel .people li")).to_have_count(2)

    teacher.goto(f"{group}members/")
    assert_accessible(teacher)
    press(teacher, "Manage Lovelace, Ada", "link")
    assert_accessible(teacher)
    press(teacher, "Replace the card")
    (new,) = links_on(teacher)
    expect(ada.get_by_text("You have been signed out").first).to_be_visible()
    ada.goto(links[0])
    press(ada, "Sign in")
    expect(ada.get_by_text("That code does not work")).to_be_visible()
    ada.goto(new)  # only the part after # changes
    expect(ada.get_by_label("Login code")).to_have_value(new.partition("#")[2])
    press(ada, "Sign in")
    expect(ada).to_have_url(group)


def test_a_host_switches_to_generated_names_and_nobody_takes_a_name_in_use(site, visitor):
    samples.stored()
    host, guest = Member(visitor(site)).start("Start race").rename("Ms Lee"), Member(visitor(site))
    guest.page.goto(f"/g/{host.code}/")
    guest.saved().rename("Rude word")
    guest.panel.get_by_role("button", name="Change my name").click()
    guest.page.get_by_label("Nickname").fill("ms  LEE")
    guest.press("Rename")
    expect(guest.page.get_by_text("Somebody in this room has that name")).to_be_visible()
    guest.type("Escape")

    projector = host.page.context.new_page()
    projector.goto(f"/g/{host.code}/projector/")
    expect(projector.get_by_text("Rude word")).to_be_visible()
    host.page.get_by_text("Host controls").click()
    host.page.get_by_label("Generated names only").check()
    for shown in (projector.locator("main"), host.panel, guest.panel):
        expect(shown).not_to_contain_text("Rude word")
    expect(guest.page.get_by_role("button", name="Change my name")).to_have_count(0)
    host.page.get_by_label("Generated names only").uncheck()
    expect(projector.get_by_text("Rude word")).to_be_visible()
