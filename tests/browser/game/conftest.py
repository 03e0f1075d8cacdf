"""A new browser costs more than most tests, so these share one for each size of screen."""

from functools import cache

import pytest

from tests.browser.board import Line, Player
from tests.browser.conftest import DESKTOP, PATIENCE, PHONE


@pytest.fixture(scope="package")
def devices(browser, shared_site):
    """`devices(phone)`: a page, its line, and what has gone wrong in it."""
    contexts = []

    @cache
    def device(phone):
        context = browser.new_context(base_url=shared_site.url, **(PHONE if phone else DESKTOP))
        context.set_default_timeout(PATIENCE)
        contexts.append(context)
        errors = []
        context.on("weberror", lambda thrown: errors.append(thrown.error.stack))
        context.on("console", lambda log: "Security Policy" in log.text and errors.append(log.text))
        page = context.new_page()
        return page, Line(page), errors

    yield device
    for context in contexts:
        context.close()


@pytest.fixture
def phone():
    """For a test that is not `on_both`."""
    return True


@pytest.fixture
def newcomer(site, devices, phone):
    """A player with no cookies, preferences or game, and with a `.line` to cut."""
    page, line, errors = devices(phone)
    player = Player(page, phone)
    player.line = line
    yield player

    for tab in page.context.pages[1:]:
        tab.close()
    page.goto("/healthz")
    page.evaluate("localStorage.clear()")
    page.context.clear_cookies()
    page.emulate_media(reduced_motion="no-preference")
    page.set_viewport_size((PHONE if phone else DESKTOP)["viewport"])
    found, errors[:] = errors[:], []
    assert not found


@pytest.fixture
def player(newcomer):
    """In a solo game of `SMALL`."""
    return newcomer.open()
