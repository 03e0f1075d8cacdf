"""A player at the board, by touch on a phone and by mouse and keys on a desktop."""

import json
import re

import pytest
from playwright.sync_api import expect

on_both = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])

SOLUTION = ["1234", "2341", "3412", "4123"]
SMALL = json.dumps(
    {
        "size": 4,
        "top": [4, 3, 2, 1],
        "bottom": [1, 2, 0, 2],
        "left": [4, 3, 2, 1],
        "right": [1, 0, 2, 2],
        "givens": [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 3]],
    }
)

CELLS = "[...document.querySelectorAll('[data-cell]')]"


class Player:
    def __init__(self, page, phone=False):
        self.page, self.phone = page, phone
        self.coach, self.link = page.locator("#coach"), page.locator("#link")
        self.announcements = page.locator("#announcements")

    def open(self, text=SMALL, mode="solo"):
        """Send the form of `/open/` without drawing it, and go to the room."""
        request = self.page.request
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', request.get("/open/").text())[1]
        form = {"csrfmiddlewaretoken": token, "puzzle": text, "mode": mode}
        path = request.post("/open/", form=form, max_redirects=0).headers["location"]
        self.code = path.split("/")[-2]
        return self.visit(path)

    def visit(self, path):
        self.page.goto(path)
        return self.saved()

    def reload(self):
        self.page.reload()
        self.saved()

    def saved(self):
        """Wait until the page is connected and every move is answered."""
        expect(self.page.locator('#link[data-state="online"][data-waiting="0"]')).to_be_visible()
        return self

    # Finding

    def cell(self, name):
        return self.page.locator(f'[data-cell="{name}"]')

    def clue(self, name):
        return self.page.locator(f'[data-clue="{name}"]')

    def key(self, height):
        return self.page.locator(f'[data-key="{height}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    # Acting

    def tap(self, *locators):
        for locator in locators:
            locator.tap() if self.phone else locator.click()

    def press(self, *buttons):
        self.tap(*map(self.button, buttons))

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter(self, **heights):
        for name, height in heights.items():
            self.tap(self.cell(name))
            self.tap(self.key(height)) if self.phone else self.type(str(height))

    def type_rows(self, rows):
        """Whole rows from the top, by keyboard, going to and fro."""
        self.type("PageUp", "Home")
        for index, row in enumerate(rows):
            digits, arrow = (row[::-1], "ArrowLeft") if index % 2 else (row, "ArrowRight")
            self.type(*f" {arrow} ".join(digits).split(), "ArrowDown")

    def read_hint(self):
        """Go through the hint that is showing, to its last screen. Returns each screen's text."""
        onward, screens = self.coach.locator("button.primary"), []
        while True:
            screens.append(self.coach.locator("p").inner_text())
            if onward.inner_text() == "Apply":
                return screens
            self.tap(onward)

    def prefer(self, *labels):
        """Switch some preferences."""
        self.press("Menu")
        self.tap(*(self.page.get_by_label(label, exact=True).last for label in labels))
        self.press("Close")

    # Looking. The page draws within the input's own task, so these need not wait.

    def grid(self):
        """The heights as rows of text, with a dot for a blank."""
        text = self.page.evaluate(f"{CELLS}.map(cell => cell.dataset.height || '.').join('')")
        return re.findall("." * int(len(text) ** 0.5), text)

    def notes(self, name):
        return "".join(self.cell(name).locator(".notes").all_text_contents()).replace(" ", "")

    def marked(self, selector):
        """The names of the cells or clues that match."""
        names = "all => all.map(({dataset}) => dataset.cell ?? dataset.clue).join(' ')"
        return self.page.locator(f"#board {selector}").evaluate_all(names)

    def expect_height(self, name, height):
        expect(self.cell(name)).to_have_attribute("data-height", str(height or ""))


def style(locator, name, pseudo=None):
    read = "(element, [name, pseudo]) => getComputedStyle(element, pseudo).getPropertyValue(name)"
    return locator.evaluate(read, [name, pseudo])


def assert_light(page):
    """All that the page has loaded, as it was sent, is under 100 KB."""
    weights = page.evaluate(
        """() => ['navigation', 'resource'].flatMap(type => performance.getEntriesByType(type))
          .map(entry => [entry.name, entry.encodedBodySize])"""
    )
    assert all(weight for _, weight in weights), weights
    assert sum(dict(weights).values()) < 100_000, weights


class Line:
    """The network between a page and its real server. Make it before the page loads.

    It works inside the page, since Playwright's own routing stalls while a test waits on a bot.
    Each load of the page starts with the line up."""

    SCRIPT = """window.line = { up: true, deaf: false, socket: null };
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        line.socket = this;
        this.addEventListener("message", (event) => line.deaf && event.stopImmediatePropagation());
        if (!line.up) this.close();
      }
    };
    const fetchWhileUp = fetch;
    window.fetch = (request, ...rest) =>
      line.up || !String(request.url ?? request).includes("/ws/v1/")
        ? fetchWhileUp(request, ...rest)
        : Promise.reject(new TypeError("The line is cut"));"""

    def __init__(self, page):
        self.page = page
        page.add_init_script(self.SCRIPT)

    def deafen(self):
        """The server still gets everything, and its answers never arrive."""
        self.page.evaluate("line.deaf = true")

    def cut(self):
        self.page.evaluate("line.up = false; line.socket.close()")
        expect(self.page.locator("#link")).to_have_attribute("data-state", "offline")

    def mend(self, signal="dispatchEvent(new Event('online'))"):
        self.page.evaluate(f"line.up = true; line.deaf = false; {signal}")
