"""Playing with the server gone: it is killed, and the browser's own HTTP cache is emptied."""

import json
import re
import shutil
import socket
import sys

import pytest
from playwright.sync_api import expect

from play.models import Game, Solve
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import SOLUTION, Player
from tests.browser.pages import enter, expect_solved, open_puzzle
from tests.players import PASSWORD
from tests.sites import ROOT, wait_for

CACHED = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(
  async (name) => [name, await Promise.all((await (await caches.open(name)).keys()).map(
    async (key) => [new URL(key.url).pathname, await (await caches.match(key)).text()]))])))"""
LOADED = "performance.getEntriesByType('resource').map(({name}) => name).join(' ')"
STORED_SEQ = """async (path) =>
  (await (await caches.match(path, {cacheName: 'games'}))?.json())?.state.board.seq"""


@pytest.fixture
def device(visitor):
    return lambda site, phone=False: Player(visitor(site, phone, service_workers="allow"), phone)


def cached(page):
    """By the name of each cache, the text at each path in it."""
    return {name: dict(entries) for name, entries in page.evaluate(CACHED).items()}


def releases(page):
    return [name for name in page.evaluate("caches.keys()") if name.startswith("release-")]


def wait_until_stored(player, moves):
    page = player.saved().page
    wait_for(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated")
    wait_for(lambda: page.evaluate(STORED_SEQ, f"/g/{player.code}/") == moves)


def go_down(site, page):
    site.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def come_back(site, page):
    site.start()
    page.evaluate("dispatchEvent(new Event('online'))")


def versions_loaded(page):
    return set(re.findall(r"/static/(\w+)/", page.evaluate(LOADED)))


def upgrade(site, folder):
    """The next start is of a release with one script changed, and with none of the old files."""
    for package in ("play", "puzzles", "skyscrapers_site"):
        shutil.copytree(ROOT / package, folder / package)
    with (folder / "play/static/play/lib/dom.js").open("a") as script:
        script.write("globalThis.upgraded = true;\n")
    site.command = [sys.executable, shutil.copy(ROOT / "manage.py", folder)]
    site.env["SKYSCRAPERS_STATIC_DIR"] = str(folder / "static")


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.locator("[name=username]").fill(name)
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name=name)).to_be_visible()


def test_a_game_reloads_is_solved_and_reconnects_across_an_upgrade(new_site, device, tmp_path):
    site = new_site()
    player = device(site).open()
    page = player.page
    player.enter(r1c1=1, r1c2=2)
    player.tap(player.cell("r2c2"))
    player.type("Shift+Digit3")
    wait_until_stored(player, moves=3)
    [old_release], old_files = releases(page), versions_loaded(page)

    go_down(site, page)
    player.enter(r1c3=3)
    response = page.reload()
    assert "default-src 'self'" in response.headers["content-security-policy"]
    expect(player.link).to_have_text("Offline, 1 move to send")
    assert (player.grid()[0], player.notes("r2c2")) == ("123.", "3")
    player.press("Undo", "Undo")
    assert (player.grid()[0], player.notes("r2c2")) == ("12..", "")
    player.tap(player.cell("r1c1"))
    player.type_rows([*SOLUTION[:3], "4113"])
    expect(player.coach).to_contain_text("The grid is full, but not right")
    player.enter(r4c3=2)
    page.reload()
    expect(player.coach).to_contain_text("The grid is right.")
    expect(player.announcements).to_contain_text("The grid is right.")
    expect(page.get_by_role("status")).to_be_empty()
    assert_accessible(page)

    upgrade(site, tmp_path)
    come_back(site, page)
    expect_solved(page)
    assert Solve.objects.count() == 1
    assert versions_loaded(page) == old_files

    player.open()
    player.enter(r4c1=4)
    assert page.evaluate("globalThis.upgraded")
    wait_for(lambda: old_release not in releases(page))
    wait_until_stored(player, moves=1)
    go_down(site, page)
    page.reload()
    player.expect_height("r4c1", 4)
    assert page.evaluate("globalThis.upgraded")
    [new_files] = versions_loaded(page)
    assert {new_files} != old_files


def test_a_release_that_arrives_in_part_leaves_the_last_one_working(new_site, device, tmp_path):
    site = new_site()
    player = device(site).open()
    page = player.page
    player.enter(r1c1=1)
    wait_until_stored(player, moves=1)
    site.kill()
    upgrade(site, tmp_path)
    site.run("shell", "-c", "import skyscrapers_site.serving.static as s; s.collect()", check=True)
    [lost] = tmp_path.glob("static/*/play/main.js")
    for path in (lost, lost.with_suffix(".js.gz")):
        path.unlink()
    site.start()
    outcome = page.evaluate(
        """async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          await new Promise((resolve) => installing.addEventListener('statechange', resolve));
          return installing.state;
        }"""
    )
    assert outcome == "redundant"

    go_down(site, page)
    # A server that takes the connection and never answers is as good as gone.
    with socket.create_server(("127.0.0.1", site.port)):
        page.reload()
        player.expect_height("r1c1", 1)
    assert not page.evaluate("globalThis.upgraded")


def test_ten_are_kept_played_with_no_server_and_join_the_history_once(new_site, device):
    site = new_site()
    for _ in range(7):
        samples.stored(samples.fresh())
    player = device(site, phone=True)
    page, games = player.page, player.page.locator("#stored-games a")
    page.goto("/")
    player.tap(page.get_by_role("link", name="Play offline"))
    page.get_by_label("Size").select_option("4")
    player.press("Keep 10 for offline")
    expect(page.get_by_role("status")).to_contain_text("7 puzzles of this kind are ready")
    for _ in range(4):
        samples.stored(samples.fresh())
    expect(page.get_by_role("status")).to_have_text(
        "10 puzzles of this kind are ready to play offline."
    )
    expect(games).to_have_count(10)
    assert_accessible(page)

    go_down(site, page)
    page.goto("/")
    expect(page.get_by_role("heading", level=1)).to_have_text("The server is not answering")
    page.clock.install()
    for index, game in enumerate(Game.objects.order_by("pk")[:2]):
        page.clock.fast_forward("48:00:00")  # days away from a puzzle are not on its clock
        player.tap(games.nth(index))
        expect(page.locator("#time")).to_have_text(re.compile(r"^0:\d\d$"))
        expect(player.button("Pause")).to_be_hidden()
        page.clock.fast_forward("10:00")
        page.reload()
        expect(page.locator("#time")).to_have_text(re.compile(r"^1\d:\d\d$"))
        pairs = enumerate(game.puzzle.solution_grid)
        enter(page, [pair for pair in pairs if game.puzzle.givens[pair[0]] == "0"], 4)
        expect(player.coach).to_contain_text("The grid is right.")
        player.press("Other games")
        expect(games.nth(index)).to_contain_text("Waiting for the verdict")
    assert_accessible(page)

    come_back(site, page)
    expect(games.filter(has_text="Solved")).to_have_count(2)
    page.goto("/me/")
    expect(page.get_by_text("offline, unranked")).to_have_count(2)
    page.goto("/offline/")
    expect(games).to_have_count(8)
    assert Solve.objects.count() == 2
    player.press("Remove them from this device")
    expect(page.get_by_text("No games are stored here.")).to_be_visible()


def test_a_device_holds_only_its_own_players_games_and_nothing_embargoed(new_site, device):
    site = new_site(SKYSCRAPERS_DAILY_LINEUP="mini:skyscrapers:4:easy")
    samples.stored()
    player = device(site).open(mode="coop")
    page, coop = player.page, f"/g/{player.code}/"
    player.enter(r1c1=1)
    page.get_by_label("Message", exact=True).fill("Private words")
    player.press("Send")
    expect(page.get_by_label("Chat lines")).to_contain_text("Private words")
    wait_until_stored(player, moves=1)
    sign_up(page, "Zelda")  # a guest's games follow them into their account

    page.goto("/daily/")
    page.locator("main form button").first.click()
    page.wait_for_url("**/g/*/")
    daily = page.url
    expect(player.saved().cell("r1c1")).to_be_visible()
    player.open(samples.text_of(samples.fresh()), "race")
    page.get_by_role("button", name="Start").click()
    expect(player.cell("r1c1")).to_be_visible()
    page.goto("/offline/")
    expect(page.locator("#stored-games a")).to_have_count(1)
    found = cached(page)
    assert list(found.pop("games")) == [coop]
    assert "Private words" not in str(cached(page))
    assert not re.search('Zelda|csrfmiddlewaretoken" value', str(found))

    go_down(site, page)
    page.goto(daily)
    expect(page.get_by_role("heading", level=1)).to_have_text("The server is not answering")
    page.goto(coop)
    player.expect_height("r1c1", 1)
    expect(page.get_by_label("Invitation link").first).to_have_value(site.url + coop)
    site.start()

    # The session ends with no sign-out, as it does when a shared computer's browser is closed.
    page.goto("/healthz")
    cookies = page.context.cookies()
    page.context.clear_cookies()
    page.goto("/")
    wait_for(lambda: not cached(page)["games"])
    page.context.add_cookies(cookies)
    player.visit(coop)
    wait_for(lambda: cached(page)["games"])

    page.goto("/accounts/")
    page.evaluate("localStorage.setItem('skyscrapers.outbox.X.1.a', '{}')")
    player.press("Sign out")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert not cached(page).get("games")
    assert page.evaluate("Object.keys(localStorage)") == []


def test_on_plain_http_a_game_plays_and_the_offline_page_says_why_not(
    new_site, browser, chromium_path
):
    site, errors = new_site(SKYSCRAPERS_HOSTS="school.test"), []
    rule = "--host-resolver-rules=MAP school.test 127.0.0.1"
    with browser.browser_type.launch(executable_path=chromium_path, args=[rule]) as other:
        page = other.new_page(base_url=f"http://school.test:{site.port}")
        page.on("pageerror", errors.append)
        page.goto("/offline/")
        assert not page.evaluate("isSecureContext")
        expect(page.get_by_text("This browser cannot store games here.")).to_be_visible()
        expect(page.get_by_role("button", name="Keep 10")).to_be_hidden()
        made = samples.sample()
        open_puzzle(page, samples.text_of(made))
        enter(page, samples.blanks(made), 4)
        expect_solved(page)
    assert not errors


def test_chromium_reads_the_manifest_and_its_icons(site, visitor):
    page = visitor(site)
    page.goto("/open/")
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert read["errors"] == []
    icons = json.loads(read["data"])["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    measure = """async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    }"""
    for icon in icons:
        assert page.evaluate(measure, icon["src"]) == icon["sizes"]
