"""A class fits on a laptop, and a server that is full goes on serving those who are playing."""

import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from skyscrapers_site.serving import capacity
from tests import samples
from tests.sites import MANAGE, Site, wait_for

PAGE = {"Accept": "text/html"}
CONNECTIONS_A_BROWSER = 6

needs_ulimit = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no ulimit")


def on_windows(sockets=512):
    return [sys.executable, str(Path(__file__).with_name("as_on_windows.py")), str(sockets)]


def with_ulimit(options):
    return ["sh", "-c", f'ulimit {options} && exec "$@"', "sh", *MANAGE]


@pytest.fixture
def laptop(running, migrated_sqlite, tmp_path):
    capacity.raise_open_file_limit()  # for the clients' ends of the connections

    def start(command):
        shutil.copy(migrated_sqlite, tmp_path)
        return running(Site(tmp_path, command=command))[0]

    return start


@pytest.fixture
def load_as_a_browser():
    """Fetches a file over several connections at once, and leaves them all open."""
    with ExitStack() as stack, ThreadPoolExecutor(CONNECTIONS_A_BROWSER) as threads:

        def fetch(site, path):
            connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
            stack.enter_context(closing(connection)).request("GET", path)
            response = connection.getresponse()
            assert (response.status, bool(response.read())) == (200, True)

        def load(site, path):
            list(threads.map(lambda _: fetch(site, path), range(CONNECTIONS_A_BROWSER)))

        yield load


def script_of(player):
    return re.search(r'src="(/static/[^"]+\.js)"', player.get(f"/g/{player.code}/").text)[1]


@pytest.mark.parametrize(
    "command",
    [
        pytest.param(on_windows(), id="Windows"),
        pytest.param(with_ulimit("-Sn 256"), id="macOS", marks=needs_ulimit),
    ],
)
def test_a_class_of_100_races(laptop, bot, load_as_a_browser, command):
    site, made = laptop(command), samples.sample()
    teacher = bot(site).open(made, "race")
    script, pupils = script_of(teacher), []
    for _ in range(99):
        load_as_a_browser(site, script)
        pupils.append(bot(site).join(teacher.code))
    assert teacher.ask("start")["type"] != "error"
    for player in (teacher, *pupils):
        player.until_phase("playing")
        player.fill(samples.blanks(made)[:1])
    assert not re.search("Traceback|Refusing", site.log)


@pytest.mark.parametrize(
    ("command", "connections"),
    [
        pytest.param(on_windows(sockets=52), 40, id="Windows"),
        pytest.param(with_ulimit("-n 154"), 90, id="a hard limit", marks=needs_ulimit),
    ],
)
def test_past_the_limit_newcomers_are_refused_and_play_goes_on(
    laptop, bot, load_as_a_browser, command, connections
):
    site, made = laptop(command), samples.sample()
    players = [bot(site).open(made, "race")]
    host, script = players[0], script_of(players[0])
    while (page := bot(site).get("/", headers=PAGE)).status == 200:
        players.append(bot(site).join(host.code))
    assert (page.status, page.text) == (503, "This server is full. Try again in a few minutes.")
    assert len(players) == connections * 8 // 10

    def second_tab():
        tab = bot(site)
        for cookie in host.jar:
            tab.jar.set_cookie(cookie)
        return tab.connect(host.code)

    tabs = [second_tab() for _ in range(connections // 10)]
    with pytest.raises(InvalidStatus):
        second_tab()

    for _ in range(3):  # more connections than are left
        load_as_a_browser(site, script)
    assert host.get(f"/g/{host.code}/", headers=PAGE).status == 200
    assert bot(site).get("/healthz").status == 200
    host.ask("start")
    host.until_phase("playing")
    host.fill(samples.blanks(made)[:2])

    for leaver in (*tabs, players[-1]):
        leaver.close()
    wait_for(lambda: bot(site).get("/", headers=PAGE).status == 200, what="room for a newcomer")
    assert site.log.count("Refusing newcomers") == 1
    assert "Traceback" not in site.log
