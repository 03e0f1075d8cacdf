"""What a player sees through nginx: under a sub-path, and when the proxy is set up wrongly."""

import re

import pytest
from playwright.sync_api import expect

from tests import curators, samples
from tests.browser.axe import assert_accessible
from tests.browser.pages import enter, expect_heights, expect_solved
from tests.nginx import Nginx
from tests.players import PASSWORD
from tests.sites import wait_for

UPGRADE = "proxy_set_header Upgrade $http_upgrade;"


def paste(page, url, made, mode="solo"):
    page.goto(f"{url}/open/")
    page.get_by_label("Puzzle", exact=True).fill(samples.text_of(made))
    page.locator(f'button[value="{mode}"]').click()
    page.wait_for_url("**/g/*/")


def test_the_whole_site_stays_under_its_sub_path(new_site, visitor, bot, tmp_path):
    nginx = Nginx(tmp_path, "http", "/club/puzzles")
    site = new_site(SKYSCRAPERS_URL=nginx.url, SKYSCRAPERS_TRUSTED_PROXIES="127.0.0.1")
    page, made, asked = visitor(nginx, service_workers="allow"), samples.fresh(), []
    page.context.on("response", lambda answer: asked.append((answer.status, answer.url)))
    # The site at the host's root has cookies of the same names, and its own storage.
    theirs = {"domain": "localhost", "path": "/", "value": "x" * 32}
    page.context.add_cookies([theirs | {"name": name} for name in ("sessionid", "csrftoken")])
    moves = [(cell, h) for cell, h in enumerate(made.solution) if not made.puzzle.givens[cell]]

    with nginx.serving(site):
        paste(page, nginx.url, made)
        enter(page, moves[:1], 4)
        page.evaluate("localStorage.setItem('theirs', 'kept')")
        wait_for(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated")
        wait_for(lambda: page.evaluate("caches.match(location.pathname).then(Boolean)"))
    page.reload()
    enter(page, moves[1:2], 4)
    expect_heights(page, moves[:2], 4)
    asked[:] = [(status, url) for status, url in asked if status < 500]

    # This proxy takes the sub-path off.
    with nginx.serving(site, changes={"http://skyscrapers;": "http://skyscrapers/;"}):
        page.reload()
        enter(page, moves[2:], 4)
        expect_solved(page)
        pdf = page.request.get(f"{page.url}1/print/").body()
        assert curators.links_in(pdf)[0].startswith(f"{nginx.url}/p/")
        page.get_by_role("link", name="Review").click()
        expect(page.get_by_role("grid")).to_be_visible()

        page.goto(f"{nginx.url}/accounts/signup/")
        page.get_by_label("Name").fill("Ada")
        for field in page.locator("[type=password]").all():
            field.fill(PASSWORD)
        page.get_by_role("button", name="Sign up").click()
        expect(page.get_by_role("link", name="Ada")).to_be_visible()

        stranger, links = bot(nginx), set()
        paste(page, nginx.url, samples.fresh(), "race")
        expect(page.locator("#link")).to_have_text("Connected")
        expect(page.locator("#game")).to_have_attribute("data-invite-url", page.url)
        for path in ["/", "/daily/", "/learn/", "/u/Ada/", "/api/v1/docs", "/leaderboards/"]:
            links |= set(re.findall(r'(?:href|src|action)="(/[^"]*)"', stranger.get(path).text))
        for path in ["/manifest.webmanifest", "/service-worker.js", "/api/v1/openapi.json"]:
            links |= set(re.findall(r'"(/[^"]*)"', stranger.get(path).text))
        for path in ["/sitemap.xml", "/api/v1/players/Ada"]:
            links |= set(re.findall(rf'{nginx.origin}([^"<]*)', stranger.get(path).text))
        assert len(links) > 50
        assert [link for link in links if not link.startswith(f"{nginx.path}/")] == []

        page.evaluate("localStorage.setItem('/club/puzzles/practice:x', '1')")
        page.goto(f"{nginx.url}/accounts/logout/")
        page.get_by_role("button", name=re.compile("Sign out", re.IGNORECASE)).click()
        expect(page.get_by_role("link", name="Sign in")).to_be_visible()
        wait_for(lambda: page.evaluate("Object.keys(localStorage)") == ["theirs"])
    strays = [(status, url) for status, url in asked if status >= 400 or nginx.url not in url]
    assert strays == []
    assert "WARNING" not in site.log


@pytest.mark.parametrize(
    ("changes", "remedy"),
    [
        ({UPGRADE: ""}, "proxy_set_header Upgrade"),
        ({"$http_host": "$host"}, "set SKYSCRAPERS_URL to it"),
    ],
)
def test_a_game_with_no_websocket_says_why(site, visitor, tmp_path, changes, remedy):
    nginx = Nginx(tmp_path, "http")
    page = visitor(nginx, phone=True)
    with nginx.serving(site):
        paste(page, nginx.url, samples.fresh())
        expect(page.get_by_role("grid")).to_be_visible()
    with nginx.serving(site, changes=changes):
        page.reload()
        expect(page.locator(".notice").filter(has_text=remedy)).to_be_in_viewport()
        expect(page.get_by_role("grid")).to_have_count(int(UPGRADE in changes))  # over plain HTTP
    with nginx.serving(site):
        expect(page.get_by_role("grid")).to_be_visible()
        expect(page.get_by_text(remedy)).to_have_count(0)
    assert site.log.count(remedy) == 1


def test_a_redirect_loop_is_a_page_that_names_its_cause(new_site, visitor, tmp_path):
    nginx = Nginx(tmp_path)
    site = new_site(SKYSCRAPERS_URL=nginx.url)
    page = visitor(nginx, phone=True, ignore_https_errors=True)
    with nginx.serving(site):
        page.goto("/")
        expect(page.get_by_text("Add 127.0.0.1 to SKYSCRAPERS_TRUSTED_PROXIES")).to_be_visible()
        assert_accessible(page)
