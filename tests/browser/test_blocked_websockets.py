"""A school's network, which refuses websockets or lets them hang."""

import pytest
from playwright.sync_api import expect

from tests import samples
from tests.browser.pages import enter, expect_heights, expect_solved
from tests.sites import wait_for

# The blocked ones go to a path that the server refuses, or else never say anything.
NETWORK = """window.network = { blocked: true, sockets: [] };
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(network.blocked ? address.replace("/ws/", "/blocked/") : address);
    network.sockets.push(this);
    if (network.blocked && %s) this.addEventListener("close", (e) => e.stopImmediatePropagation());
  }
};"""


@pytest.mark.parametrize("hangs", ["false", "true"], ids=["refused", "hanging"])
def test_play_goes_on_over_http_and_returns_to_a_websocket(site, visitor, bot, hangs):
    made = samples.fresh()
    moves, partner = list(samples.blanks(made)), bot(site).open(made, "coop")
    page, posts = visitor(site), []
    page.add_init_script(NETWORK % hangs)
    page.on("request", lambda request: "/ws/v1/" in request.url and posts.append(request))
    page.goto(f"/g/{partner.code}/")
    expect(page.locator("#link")).to_have_text("Connected")

    enter(page, moves[:2], 4)
    partner.fill(moves[2:4])
    expect_heights(page, moves[:4], 4)
    partner.until(lambda: all(partner.heights[cell] == height for cell, height in moves[:4]))

    page.reload()  # it remembers, and so does not wait to find out again
    expect_heights(page, moves[:4], 4)
    page.evaluate("network.blocked = false")
    enter(page, moves[4:6], 4)
    wait_for(lambda: page.evaluate("!localStorage.getItem('websockets-blocked')"))
    wait_for(lambda: page.evaluate("network.sockets.at(-1).readyState === WebSocket.OPEN"))
    expect(page.locator("#link")).to_have_text("Connected")
    over_http = len(posts)
    enter(page, moves[6:], 4)
    expect_solved(page)
    assert len(posts) == over_http > 0
