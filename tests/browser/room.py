"""A member of a room, who uses its panel and its stage."""

import textwrap
from contextlib import contextmanager

from playwright.sync_api import expect

from play.models import Game
from tests.browser.board import Player

MARKUP = "<img src=x onerror=f()>"
WIDEST = "W" * 24

# Some texts last only a second or two, so a page notes each one for a test to read afterwards.
NOTE_TEXTS = """window.noted = [];
new MutationObserver(() => {
  for (const part of document.querySelectorAll('[data-part=headline], [data-part=countdown]')) {
    const text = part.checkVisibility() && part.textContent;
    if (text && !noted.includes(text)) noted.push(text);
  }
}).observe(document, { subtree: true, childList: true, attributes: true });"""


class Member(Player):
    def __init__(self, page, phone=False):
        super().__init__(page, phone)
        self.panel, self.stage = page.locator("#room-panel"), page.locator("#room-stage")
        self.headline = self.stage.locator('[data-part="headline"]')
        self.chat = self.panel.locator(".chat li")
        page.add_init_script(NOTE_TEXTS)

    def saved(self):
        super().saved()
        expect(self.panel.locator(".people li").first).to_be_attached()
        return self

    def start(self, button, size=4, level="easy", variant="skyscrapers"):
        """From the lobby."""
        self.page.goto("/")
        self.page.locator(f'[name="variant"][value="{variant}"]').check()
        for label, value in {"Size": str(size), "Level": level}.items():
            self.page.get_by_label(label).select_option(value)
        self.press(button)
        self.page.wait_for_url("**/g/*/")
        self.code = self.page.url.split("/")[-2]
        return self.saved()

    @contextmanager
    def in_panel(self):
        """On a phone the panel is in a sheet."""
        if self.phone:
            self.tap(self.page.locator("#room-button"))
        yield self.panel
        if self.phone and self.panel.is_visible():
            self.type("Escape")

    def person(self, name):
        return self.panel.locator(".people li").filter(has=self.page.get_by_text(name, exact=True))

    def rename(self, name, whom=None):
        with self.in_panel() as panel:
            opener = f"Manage {whom}" if whom else "Change my name"
            self.tap(panel.get_by_role("button", name=opener, exact=True))
            self.page.get_by_label("Nickname").fill(name)
            self.press("Rename")
            expect(self.page.get_by_label("Nickname")).to_be_hidden()
        return self

    def say(self, text):
        with self.in_panel() as panel:
            panel.get_by_label("Message").fill(text)
            self.type("Enter")
            expect(self.chat.last).to_contain_text(text)

    def solve(self):
        """Type in the answer to the game in hand, which is quicker than clicking each cell."""
        expect(self.key(1)).to_be_visible()
        puzzle = Game.objects.filter(room__code=self.page.url.split("/")[-2]).last().puzzle
        self.cell("r1c1").focus()
        self.type_rows(textwrap.wrap(puzzle.solution, puzzle.size))

    def scores(self, heading):
        return self.page.get_by_role("list", name=heading, exact=True).get_by_role("listitem")

    @property
    def noted(self):
        return self.page.evaluate("noted")


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
