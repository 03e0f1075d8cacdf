"""Pages wait their turn in another process, and never hold up a move."""

import contextlib
import select
import time

from play.models.users import User
from tests import samples
from tests.site.serving import (
    ask_for,
    begin,
    busy,
    page_process,
    pages_frozen,
    status_of,
)
from tests.sites import freeze, is_alive, wait_for

PAGE = {"Accept": "text/html"}


def test_the_excess_is_refused_at_once_and_those_who_left_cost_nothing(site_with_limits, bot):
    site = site_with_limits(PAGES_WAITING=3, PAGE_THREADS=1)
    player = bot(site).open(samples.sample(), "coop")
    room = f"/g/{player.code}/"  # Each visit here makes a guest.
    with pages_frozen(site):
        running, leaving, *staying = (ask_for(site, room) for _ in range(4))
        refused = bot(site).get(room, headers=PAGE)
        assert refused.status == 503
        assert 2 <= int(refused.headers["Retry-After"]) == int(refused.headers["Refresh"]) <= 6
        assert "default-src 'self'" in refused.headers["Content-Security-Policy"]
        assert player.move("fill_notes")["type"] == "edited"
        assert player.get("/readyz").status == 200
        leaving.close()
        site.wait()
        staying.append(ask_for(site, room))  # in the place that was given up
    assert [status_of(client) for client in (running, *staying)] == [200] * 4
    assert User.objects.count() == 1 + 4
    assert "Traceback" not in site.log


def test_threads_are_bounded_and_a_long_wait_ends_in_a_refusal(site_with_limits):
    site = site_with_limits(PAGE_THREADS=3, PAGE_WAIT_SECONDS=2, SLOW_PAGE_SECONDS=0.01)
    with pages_frozen(site):
        clients = [ask_for(site, "/") for _ in range(6)]
        assert [status_of(client) for client in clients[3:]] == [503] * 3
    assert [status_of(client) for client in clients[:3]] == [200] * 3


def test_only_our_own_form_is_offered_again(site_with_limits, bot):
    site = site_with_limits(PAGES_WAITING=1, PAGE_THREADS=1)
    with busy(site):
        ours, theirs = (
            bot(site).get("/open/", b"puzzle=%22%3E%3Cb%3E", PAGE | {"Origin": origin})
            for origin in (site.url, "http://localhost:1")
        )
    assert (ours.status, ours.headers["Refresh"]) == (503, None)
    assert 'name="puzzle" value="&quot;&gt;&lt;b&gt;"' in ours.text
    assert "<form" not in theirs.text
    assert "nothing was done with your form" in theirs.text


def test_a_page_process_that_dies_is_replaced_and_ends_with_the_server(new_site, bot):
    """The second is started as the first is on macOS and Windows."""
    site = new_site()
    player = bot(site).open(samples.sample(), "coop")
    freeze(page_process(site))
    lost = ask_for(site, "/")
    page_process(site).kill()
    assert status_of(lost) == 500
    assert player.move("fill_notes")["type"] == "edited"
    wait_for(lambda: player.get(f"/g/{player.code}/").status == 200, 60)
    second = page_process(site)
    site.kill()
    wait_for(lambda: not is_alive(second))
    assert "Traceback" not in site.log


def test_a_dripped_request_is_dropped_but_a_slow_upload_is_not(site_with_limits):
    site = site_with_limits(REQUEST_SECONDS=1, SLOWEST_BYTES_A_SECOND=100)
    post = "POST /open/ HTTP/1.1\r\nHost: localhost\r\n"
    headers, body, upload = (
        begin(site, post + rest) for rest in ("", *["Content-Length: 5000\r\n\r\n"] * 2)
    )
    for _ in range(10):
        upload.sendall(b"x" * 500)
        for client, drop in ((headers, b"A: b\r\n"), (body, b"x")):
            with contextlib.suppress(ConnectionError):
                client.sendall(drop)
        time.sleep(0.2)
    assert select.select([headers, body], [], [], 0)[0] == [headers, body]
    assert [status_of(client) for client in (headers, body, upload)] == [408, 408, 403]


def test_only_an_import_may_be_large(site):
    def post(path, megabytes):
        length = f"Content-Length: {megabytes * 2**20}\r\nExpect: 100-continue"
        return status_of(
            begin(site, f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{length}\r\n\r\n")
        )

    importing = "/admin/puzzles/job/import/"
    assert (post("/open/", 2), post("/open/", 3), post(f"/open/?{importing}", 3)) == (100, 413, 413)
    assert (post(importing, 60), post(importing, 65)) == (100, 413)
