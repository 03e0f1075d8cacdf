"""`skyscrapers serve`, as somebody first meets it."""

import os
import re
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.library import dailies, stock
from puzzles.models import Daily, Puzzle
from puzzles.workers import priority
from skyscrapers_site.management.commands import serve
from skyscrapers_site.serving import addresses
from tests import samples
from tests.sites import ROOT, Site, is_alive, wait_for


def refusal(site, *arguments):
    done = site.run("serve", *arguments, timeout=120)
    assert done.returncode == 1
    return done.stderr.strip().splitlines()


def test_a_first_run_needs_nothing_and_a_second_remembers_it(tmp_path, running, bot):
    (site,) = running(Site(tmp_path, {"SKYSCRAPERS_SECRET_KEY": ""}, worker=True))
    assert Puzzle.objects.filter(**stock.DEFAULT._asdict()).count() >= stock.LEAST
    player = bot(site).deal("solo", size=5)
    assert f"running at {site.url}/" in site.log
    assert "createsuperuser" in site.log
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0
    listening = [
        c.laddr.ip for c in psutil.Process(site.process.pid).net_connections() if not c.raddr
    ]
    assert listening == ["127.0.0.1"]

    page = player.get(f"/g/{player.code}/")
    script = player.get(re.search(r'src="(/static/[^"]+\.js)"', page.text)[1])
    assert (script.status, "immutable" in script.headers["Cache-Control"]) == (200, True)
    assert "DEBUG" not in player.get("/no-such-page/").text

    wanted = stock.Kind(Variant.SUDOKU, 6, Level.MEDIUM)
    wait_for(lambda: stock.is_ready(wanted, []), 180, "the background stock")
    server = psutil.Process(site.process.pid)
    background = server.children(recursive=True)
    assert len(background) >= 3
    lowered = [child.nice() - server.nice() for child in server.children()]
    assert lowered.count(priority.NICENESS) == 1  # the stock

    assert "INFO" not in site.log

    site.kill()
    wait_for(lambda: not any(map(is_alive, background)), 120, "the background work to end")
    site.worker = False
    site.start()
    assert player.connect().seat == 1  # the same key still signs their cookie


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (line,) = refusal(Site(tmp_path), "--port", str(taken.getsockname()[1]))
    assert "already in use" in line
    assert "--port" in line


@pytest.mark.parametrize("key", ["", "k" * 50])
def test_an_unwritable_folder_gets_one_line(tmp_path, key):
    (tmp_path / "file").touch()
    env = {"SKYSCRAPERS_DATA_DIR": f"{tmp_path}/file/data", "SKYSCRAPERS_SECRET_KEY": key}
    (line,) = refusal(Site(tmp_path, env), "--port", "0")
    assert "Cannot write to the data folder" in line


def test_each_bad_setting_is_named_with_its_remedy_and_without_its_value(tmp_path):
    bad = {
        "DATABASE_URL": "mysql://me:hunter2@localhost/site",
        "REDIS_URL": "localhost:6379",
        "SKYSCRAPERS_SECRET_KEY": "hunter2",
        "SKYSCRAPERS_URL": "example.org",
        "SKYSCRAPERS_TIME_ZONE": "Mars/Olympus",
        "SKYSCRAPERS_TRUSTED_PROXIES": "the proxy",
        "SKYSCRAPERS_DEBUG": "maybe",
        "SKYSCRAPERS_MESSAGES_PER_SECOND": "0",
    }
    lines = "\n".join(refusal(Site(tmp_path, bad), "--port", "0"))
    assert sorted(re.findall(r"(\w+) is not valid\. \w", lines)) == sorted(bad)
    assert "hunter2" not in lines


def test_web_only_waits_for_nobody_to_migrate(tmp_path):
    (line,) = refusal(Site(tmp_path), "--port", "0", "--web-only")
    assert "skyscrapers migrate" in line


def test_on_every_interface_it_prints_and_accepts_the_address_for_phones(monkeypatch, settings):
    settings.ALLOWED_HOSTS, settings.SITE_URL = [], ""
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.168.1.20"])
    lines = serve._allow_addresses("0.0.0.0", 8000)
    assert "Others on your network can join at http://192.168.1.20:8000/" in lines
    assert "192.168.1.20" in settings.ALLOWED_HOSTS
    assert settings.SITE_URL == "http://192.168.1.20:8000"  # what invitations and QR codes hold


def test_the_bot_in_the_manual_works(site, bot):
    player = bot(site).open(samples.sample(), "coop")
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text("utf-8"), re.S)[
        1
    ]
    command = [sys.executable, "-c", code, site.url, player.code]
    assert subprocess.check_output(command, text=True, timeout=60) == "stored\n"
    player.until(lambda: any(by == 2 for _, _, by in player.board["cells"]))


def test_the_manual_lists_every_setting():
    sources = "".join(path.read_text("utf-8") for path in ROOT.glob("skyscrapers_site/**/*.py"))
    manual = "".join(path.read_text("utf-8") for path in ROOT.glob("docs/*.md"))
    names = set(re.findall(r'"(SKYSCRAPERS_[A-Z_]+|[A-Z]+_URL)"', sources))
    assert "DATABASE_URL" in names
    assert [name for name in names if f"`{name}`" not in manual] == []


@pytest.fixture
def interruptible():
    """A shell's background job ignores SIGINT, and so would a server that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_ends_a_first_run_without_a_warning(tmp_path, interruptible, running):
    (site,) = running(Site(tmp_path, worker=True))
    wait_for(lambda: Daily.objects.count() == len(dailies.lineup()), 180, "the first dailies")
    server = psutil.Process(site.process.pid)
    everything = [server, *server.children(recursive=True)]
    group = [process for process in everything if os.getpgid(process.pid) == os.getpgid(server.pid)]
    for process in reversed(group):  # as a terminal does
        process.send_signal(signal.SIGINT)
    assert site.process.wait(60) == 0
    wait_for(lambda: not any(map(is_alive, everything)), 60, "the background work to end")
    assert not re.search("warning|traceback", site.log.replace(str(tmp_path), ""), re.IGNORECASE)
