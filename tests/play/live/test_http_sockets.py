"""The transport for networks without websockets. The convergence and fault tests use it too."""

import json
import time
import urllib.request
from urllib.error import HTTPError

import pytest
from websockets.exceptions import ConnectionClosed

from play.live import http_sockets
from tests import samples


class Raw:
    """A player's requests, one by one."""

    def __init__(self, site, bot):
        self.site, self.bot = site, bot

    def post(self, body, origin=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        cookie = f"sessionid={self.bot.cookies['sessionid']}"
        headers = {"Origin": origin or self.site.url, "Cookie": cookie}
        address = f"{self.site.url}/ws/v1/g/{self.bot.code}/"
        try:
            response = urllib.request.urlopen(urllib.request.Request(address, data, headers))
        except HTTPError as error:
            response = error
        with response:
            self.text = response.read().decode()
            return response.status

    def open(self):
        assert self.post({}) == 200
        answer = json.loads(self.text)
        assert json.loads(answer["frames"][0])["type"] == "state"
        return answer["socket"], len(answer["frames"])


@pytest.fixture
def host(site, bot):
    return bot(site).open(samples.sample(5, "hard"), "coop")


def say(text):
    return json.dumps({"type": "say", "id": text, "text": text})


def test_partners_on_different_transports_get_the_same_frames(site, bot, host):
    guest = bot(site, over_http=True).join(host.code)
    cell, height = next(iter(samples.blanks(samples.sample(5, "hard"))))
    event = guest.move("set", cell=cell, height=height)
    host.until(lambda: host.heights[cell] == height)
    assert [f["events"] for f in host.frames if f.get("stream")] == [[event]]


def test_a_refusal_comes_with_its_close_code(site, bot, host):
    guest = bot(site, over_http=True).join(host.code)
    host.ask("kick", seat=guest.seat)
    with pytest.raises(ConnectionClosed) as closed:
        guest.until(lambda: False)
    assert (guest.frames[-1]["code"], closed.value.rcvd.code) == ("kicked", 4403)
    stranger = bot(site, over_http=True).dial(host.code)
    assert stranger.next_frame("error")["code"] == "no_session"


def test_a_flood_is_cut_off_as_on_a_websocket(site, host):
    raw = Raw(site, host)
    key, received = raw.open()
    assert raw.post({"socket": key, "messages": ['{"type":"ping","t":1}'] * 400}) == 204
    raw.post({"socket": key, "received": received})
    assert json.loads(raw.text)["close"] == 4429


@pytest.mark.parametrize(
    "slip",
    [{"received": 0}, {"received": 99}, {"sent": 0}, {"sent": 2}],
    ids=["an answer was lost", "too many", "a request came twice", "a request was lost"],
)
def test_a_wrong_count_ends_the_socket_and_applies_nothing(site, host, slip):
    raw = Raw(site, host)
    key, _ = raw.open()
    assert raw.post({"socket": key, "messages": [say("one")]}) == 204
    messages = {"messages": [say("two")]} if "sent" in slip else {}
    assert raw.post({"socket": key, **slip, **messages}) == 410
    assert raw.post({"socket": key, "sent": 1, "messages": [say("three")]}) == 410
    host.ask("say", text="last")
    assert [line["text"] for line in host.state["chat"]] == ["one", "last"]


def test_bad_requests_name_their_cause(site, host):
    raw = Raw(site, host)
    assert raw.post({}, origin="http://127.0.0.1:1") == 403
    assert (raw.post({"messages": [1]}), "$.messages[0]" in raw.text) == (400, True)
    assert raw.post(b'{"socket": "\xff"}') == 400
    assert raw.post({"messages": ["x" * 70_000]}) == 413
    key, _ = raw.open()
    assert raw.post({"socket": key[:-1], "received": 0}) == 410
    assert raw.post({"socket": "another-process.key", "received": 0}) == 421


def test_closing_takes_a_player_out_of_the_presence(site, bot, host):
    guest = bot(site, over_http=True).join(host.code)
    host.until(lambda: guest.seat in host.presence.get("here", ()))
    guest.close()
    host.until(lambda: guest.seat not in host.presence["here"], seconds=10)


def test_a_client_between_two_polls_is_told_of_a_restart(new_site, bot):
    site = new_site()
    on_websocket = bot(site).open(samples.sample(), "coop")
    raw = Raw(site, on_websocket)
    key, received = raw.open()
    site.process.terminate()
    assert on_websocket.next_frame("error")["code"] == "restarting"
    time.sleep(0.4)
    assert raw.post({"socket": key, "received": received}) == 200
    answer = json.loads(raw.text)
    assert (json.loads(answer["frames"][-1])["code"], answer["close"]) == ("restarting", 4503)
    assert site.process.wait(60) == 0


def test_frames_that_nobody_polls_for_are_bounded():
    socket = http_sockets.HttpSocket("key")
    socket.send("x" * http_sockets.MAX_UNPOLLED)
    assert socket.close_code is None
    socket.send("x")
    assert socket.close_code == 1006
