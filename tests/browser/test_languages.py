"""An operator's own language, in which every string is a third longer than the English."""

import re

from playwright.sync_api import expect

from skyscrapers_site.languages import catalogues, extraction
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import assert_light
from tests.languages import write


def longer(text):
    """Each word gains its own end backwards, which compresses no better than a real word."""
    parts = re.split(r"(\{.*?\}|%\(\w+\)\w|%.|<.*?>|&\w+;)", text)
    parts[::2] = [re.sub(r"\w{3,}", lambda w: w[0] + w[0][::-3], part) for part in parts[::2]]
    return "".join(parts)


def test_the_browsers_language_is_the_default_and_a_switch_is_remembered(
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
