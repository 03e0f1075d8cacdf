import re

from play.models import Group


def make_group(owner, name="Class 7b", roster=""):
    response = owner.post("/groups/new/", {"name": name, "roster": roster})
    assert response.status_code == 302, response.text
    return Group.objects.get(code=response.url.split("/")[2])


def codes_on(page):
    return re.findall(r'data-login-link="[^"#]*/card/#([^"]*)"', page.text)


def codes_of(owner, group):
    return codes_on(owner.get(f"/groups/{group.code}/cards/"))


def with_card(browser, code):
    assert browser.post("/card/", {"code": code}).status_code == 302
    return browser


def make_class(player, roster="Ada Lovelace\nAlan Turing"):
    """The teacher, the group, and a signed-in browser for each pupil."""
    teacher = player().named("teacher")
    group = make_group(teacher, roster=roster)
    return teacher, group, *(with_card(player(), code) for code in codes_of(teacher, group))


def invite(group, browser):
    assert browser.post(f"/groups/join/{group.invitation}/").url == group.get_absolute_url()
    return browser


def page_of(group, browser):
    """The address at which an owner manages this browser's user."""
    return f"/groups/{group.code}/members/{group.memberships.get(user=browser.user).pk}/"
