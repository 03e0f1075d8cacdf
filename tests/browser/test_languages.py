"""Each shipped language on a phone, and a language that an operator adds."""

import re

import pytest
from django.test import Client
from django.utils import translation
from playwright.sync_api import expect

from play.models import Group
from play.models.users import User
from puzzles.engine import hint_stages, next_hint
from skyscrapers_site.languages import catalogues, extraction
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import Player, assert_light
from tests.browser.pages import enter
from tests.languages import SHIPPED, shipped_words, write

in_each = pytest.mark.parametrize("code", SHIPPED)

PAGES = [
    "/",
    "/daily/",
    "/daily/archive/",
    "/sprint/",
    "/collections/",
    "/worksheet/",
    "/leaderboards/",
    "/learn/",
    "/learn/counting/",
    "/learn/rules/parks/",
    "/open/",
    "/class/",
    "/join/",
    "/card/",
    "/offline/",
    "/nowhere/",
]
ACCOUNT_PAGES = ["/me/", "/accounts/", "/editor/", "/groups/", "/groups/new/"]
GROUP_PAGES = ["", "members/", "leaders/", "settings/", "rooms/new/", "sets/new/", "season/"]

# Whether the page scrolls sideways, and the words that a button or a heading cuts off or spills.
TOO_WIDE = """() => {
  const found = document.documentElement.scrollWidth > 360 ? ['the page'] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const box = text.parentElement.closest('.tool span, button, .button, h1, h2, h3');
    if (!box || text.parentElement.closest('.visually-hidden')) continue;
    const words = new Range();
    words.selectNode(text);
    const [needed, room] = [words, box].map((each) => each.getBoundingClientRect().width);
    if (room > 1 && needed > room + 0.1) found.push(text.data.trim());
  }
  return found;
}"""


def look(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)
    assert page.evaluate(TOO_WIDE) == [], page.url


@in_each
def test_the_main_pages_fit_a_phone(site, visitor, code):
    page = visitor(site, phone=True, locale=code)

    def look_at(paths):
        for path in paths:
            assert page.goto(path).status == (404 if path == "/nowhere/" else 200), path
            look(page, code)

    look_at([*PAGES, "/accounts/login/", "/accounts/signup/"])
    client, owner = Client(), User.objects.create_user(f"owner-{code}")
    client.force_login(owner)
    session = client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    club = Group.objects.create(name="Tower club")
    club.memberships.create(user=owner, is_owner=True)
    look_at([*ACCOUNT_PAGES, *(club.get_absolute_url() + path for path in GROUP_PAGES)])


@in_each
@pytest.mark.parametrize("mode", ["solo", "coop", "race"])
def test_a_game_is_light_and_fits_a_phone(site, visitor, code, mode):
    made, page = samples.fresh(), visitor(site, phone=True, locale=code)
    words, script_words = shipped_words(code), shipped_words(code, "djangojs")
    player = Player(page, phone=True).open(samples.text_of(made), mode)
    expect(player.link).to_contain_text(script_words["Connected"])
    if mode == "race":
        expect(player.button(words["Start"])).to_be_visible()
        look(page, code)
        player.press(words["Start"])
    expect(player.key(1)).to_be_visible()
    assert_light(page)
    look(page, code)
    player.press(words["Menu"])
    look(page, code)
    player.type("Escape")
    if mode != "race":
        player.press(script_words["Hint"])
        for onward in ("Tell me more", "Show me"):
            player.press(script_words[onward])
            look(page, code)
        expect(player.button(script_words["Apply"])).to_be_in_viewport(ratio=1)
        player.type("Escape")
    enter(page, samples.blanks(made), 4)
    expect(page.get_by_role("status").filter(has_text=script_words["Solved"])).to_be_attached()
    look(page, code)


def test_partners_read_one_hint_each_in_their_own_language(site, visitor):
    made = samples.fresh()
    partners = {code: Player(visitor(site, locale=code)) for code in ["en", *SHIPPED]}
    room = partners["en"].open(samples.text_of(made), "coop").code
    for code in SHIPPED:
        partners[code].visit(f"/g/{room}/")
    partners["en"].press("Hint")
    read = set()
    for code, partner in partners.items():
        with translation.override(code):
            hint = next_hint(made.puzzle, made.solution, made.puzzle.givens, [0] * 16)
            text = hint_stages(made.puzzle, hint).look.text
        expect(partner.coach).to_contain_text(text)
        read.add(text)
    assert len(read) == len(partners)


def test_a_switch_outlasts_the_browsers_language_and_the_visit(site, visitor):
    page = visitor(site, phone=True, locale="de-AT")
    page.goto("/learn/")
    look(page, "de")
    for code, name in {"es": "Español", "fr": "Français", "ja": "日本語"}.items():
        page.get_by_role("link", name=name).tap()
        expect(page.locator("h1")).to_have_text(shipped_words(code)["Learn Skyscrapers"])
    lasting = [cookie for cookie in page.context.cookies() if cookie["expires"] > 0]
    later = visitor(site, phone=True, locale="de-AT", storage_state={"cookies": lasting})
    later.goto("/")
    look(later, "ja")


def longer(text):
    """Each word gains its own end backwards, which compresses no better than a real word."""
    parts = re.split(r"(\{.*?\}|%\(\w+\)\w|%.|<.*?>|&\w+;)", text)
    parts[::2] = [re.sub(r"\w{3,}", lambda w: w[0] + w[0][::-3], part) for part in parts[::2]]
    return "".join(parts)


def test_an_added_language_a_third_longer_than_english_works_like_the_others(
    new_site, visitor, tmp_path
):
    for domain in catalogues.DOMAINS:
        words = {}
        for entry in extraction.entries(domain):
            if entry.msgid_plural:
                forms = (entry.msgid, entry.msgid_plural)
                words[forms] = [*map(longer, forms)]
            else:
                words[entry.msgid] = longer(entry.msgid)
        write(tmp_path / "own", "nl", domain, words)
    folders = {"LOCALE_DIR": tmp_path / "own", "STATIC_DIR": tmp_path / "static"}
    site = new_site(**{f"SKYSCRAPERS_{name}": str(path) for name, path in folders.items()})
    page = visitor(site, phone=True, locale="nl-BE")
    page.goto("/open/")
    assert_accessible(page)
    page.get_by_label(longer("Puzzle"), exact=True).fill(samples.text_of(samples.fresh()))
    page.get_by_role("button", name=longer("Play solo")).click()
    expect(page.locator("#link")).to_have_text(longer("Connected"))
    assert_light(page)
    page.get_by_role("button", name=longer("Hint")).click()
    expect(page.locator("#coach")).to_contain_text(
        re.compile("|".join(map(longer, ["the", "row"])))
    )

    page.get_by_role("button", name=longer("Menu")).click()
    page.get_by_role("link", name="English").click()
    expect(page.locator("#link")).to_have_text("Connected")
    page.goto("/learn/")
    expect(page.get_by_role("link", name="English")).to_have_attribute("aria-current", "true")
    page.get_by_role("link", name="Nederlands").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(longer("Learn Skyscrapers"))
    assert "W001" not in site.log
