"""Real Chromium. A page's uncaught error, or a breach of the security policy, fails its test."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

# A service worker fetches the whole release for each new visitor, so only its own tests allow one.
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "service_workers": "block"}
PHONE = DESKTOP | {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# The engine runs at low priority, so beside other tests a few seconds of its work take many more.
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def chromium_path():
    names = [
        os.environ.get("SKYSCRAPERS_CHROMIUM", "chromium-headless-shell"),  # at half the cost
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH, nor named by SKYSCRAPERS_CHROMIUM")
    return Path(path)


@pytest.fixture(scope="session")
def browser(chromium_path):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path)
        yield chromium
        chromium.close()


@pytest.fixture
def visitor(browser):
    """`visitor(site, phone=False, **context_options)`: a page in a browser with no cookies."""
    contexts, errors = [], []

    def on_console(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def arrive(site, phone=False, **options):
        context = browser.new_context(base_url=site.url, **(PHONE if phone else DESKTOP) | options)
        context.set_default_timeout(PATIENCE)
        context.on(
            "weberror", lambda thrown: errors.append(thrown.error.stack or str(thrown.error))
        )
        context.on("console", on_console)
        contexts.append(context)
        return context.new_page()

    yield arrive
    for context in contexts:
        context.close()
    assert not errors
