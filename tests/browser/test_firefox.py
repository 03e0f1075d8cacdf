"""One short game in stock Firefox, which Playwright cannot drive, through Mozilla's Marionette."""

import json
import shutil
import subprocess

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette

from play.models import Solve
from tests.browser.board import SMALL, SOLUTION
from tests.sites import free_port

BLANKS = [*SOLUTION[:3], SOLUTION[3][:3]]  # the last cell is given
STORED = """const done = arguments[0];
window.caches.match(window.location.pathname, { cacheName: "games" })
  .then((stored) => stored?.json())
  .then((game) => done(window.navigator.serviceWorker.controller ? game?.state.board.seq : null));
"""


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not on the PATH")
    port = free_port()
    # Without names or a proxy, Firefox can reach only the test's server.
    preferences = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (tmp_path / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    with (
        (tmp_path / "firefox.log").open("wb") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as process,
    ):
        try:
            driver = Marionette("127.0.0.1", port)
            driver.raise_for_port(timeout=120)
            driver.start_session()
            yield driver
            driver.delete_session()
        finally:
            process.kill()


def test_a_game_is_played_reloaded_with_no_server_and_judged(new_site, firefox):
    site = new_site()
    missing = (NoSuchElementException, StaleElementException)

    def until(condition):
        return Wait(firefox, timeout=60, ignored_exceptions=missing).until(condition)

    def find(selector):
        return until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))

    def fill(row):
        for column, height in enumerate(BLANKS[row - 1], 1):
            find(f'[data-cell="r{row}c{column}"]').click()
            firefox.actions.sequence("key", "keyboard").send_keys(height).perform()

    firefox.navigate(f"{site.url}/open/")
    find("textarea").send_keys(SMALL)
    find('button[value="solo"]').click()
    fill(1)
    until(lambda _: firefox.execute_async_script(STORED, sandbox=None) == 4)

    site.kill()
    firefox.navigate(firefox.get_url())  # Marionette's refresh would bypass the service worker
    find('#link[data-state="offline"]')
    find('[data-cell="r1c4"][data-height="4"]')
    for row in (2, 3, 4):
        fill(row)
    until(lambda _: "The grid is right." in find("#coach").text)

    site.start()
    until(lambda _: find("#verdict").text == "Solved")
    assert Solve.objects.count() == 1
