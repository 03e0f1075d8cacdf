import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
import yaml

from play.models import RateCount
from puzzles.library import stock
from skyscrapers_site.serving import limits
from skyscrapers_site.settings import environment
from tests import samples
from tests.cluster import compose
from tests.sites import ROOT, is_alive, wait_for


def test_compose_accepts_the_file(tmp_path):
    done = compose.config(tmp_path, compose.SECRETS)
    assert done.returncode == 0, done.stderr
    services = yaml.safe_load(done.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert [name for name in services if "healthcheck" not in services[name]] == ["migrate"]
    proxy = services["proxy"]["networks"]["default"]["ipv4_address"]
    assert services["web1"]["environment"]["SKYSCRAPERS_TRUSTED_PROXIES"] == proxy
    assert "\nUSER skyscrapers\n" in (ROOT / "Dockerfile").read_text()


@pytest.mark.parametrize("missing", compose.SECRETS)
def test_there_is_no_default_secret(tmp_path, missing):
    done = compose.config(tmp_path, {k: v for k, v in compose.SECRETS.items() if k != missing})
    assert done.returncode != 0
    assert "Set it in .env" in done.stderr


@pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed")
def test_the_proxy_gives_up_an_idle_connection_before_the_server_does():
    env = os.environ | {"SKYSCRAPERS_URL": "https://localhost", "UPSTREAMS": "127.0.0.1:8000"}
    adapted = subprocess.check_output(["caddy", "adapt", "--config", ROOT / "Caddyfile"], env=env)
    (server,) = json.loads(adapted)["apps"]["http"]["servers"].values()
    for route in server["routes"][0]["handle"][0]["routes"][-2:]:  # sockets, and pages
        idle = route["handle"][-1]["transport"]["keep_alive"]["idle_timeout"]
        assert 0 < idle / 1e9 <= limits.IDLE_SECONDS / 2


def test_eight_servers_and_a_worker_fit_postgresqls_default_connections(settings):
    pool = environment.database("postgres://localhost/site")["OPTIONS"]["pool"]
    processes = 8 * 2 + len(settings.BACKGROUND_COMMANDS)
    assert processes * pool["max_size"] <= 100 - 3  # It keeps three for superusers.


@pytest.fixture
def deployed(tmp_path, postgres, redis, django_db_blocker):
    with ExitStack() as stack:
        database = postgres.url(postgres.new_database())
        site = compose.Deployment(tmp_path, database, redis.url, stack).start()
        with django_db_blocker.unblock(), site.web[0].database():
            yield site


def test_the_same_topology_serves_play_through_a_rolling_restart(deployed, crowd, bot):
    check = deployed.web[0].run("check", "--deploy", "--fail-level", "WARNING")
    assert (check.returncode, check.stderr) == (0, "")
    assert "no issues (0 silenced)" in check.stdout
    *_, probe = deployed.services["web1"]["healthcheck"]["test"]
    subprocess.run(
        [sys.executable, "-c", probe.replace("8000", str(deployed.web[0].port))], check=True
    )

    visitor = bot(deployed)
    page = visitor.get("/open/", headers={"X-Forwarded-For": "198.51.100.7"})
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert all(cookie.secure for cookie in visitor.jar)
    assert visitor.get("/g/NOSUCH2/", headers={"X-Forwarded-For": "198.51.100.7"}).status == 404
    tallies = RateCount.objects.exclude(key="readyz")
    assert [tally.key.split(":")[-1] for tally in tallies] == ["127.0.0.1"]

    address = re.search(r'src="(/static/[^"]+\.js)"', page.text)[1]
    script = visitor.get(address, headers={"Accept-Encoding": "gzip"}).headers
    assert (script.get_all("Server"), script["Content-Encoding"]) == (["Caddy"], "gzip")
    assert "immutable" in script["Cache-Control"]
    assert "javascript" in script["Content-Type"]
    assert "daphne" in str(page.headers).lower()  # so the script did not come from there
    assert "immutable" not in str(visitor.get("/static/none.js").headers)

    wait_for(lambda: stock.is_ready(stock.DEFAULT, []), 180, "the worker to make a puzzle")
    background = psutil.Process(deployed.worker.pid).children(recursive=True)
    deployed.worker.send_signal(signal.SIGTERM)
    assert deployed.worker.wait(60) == 0
    wait_for(lambda: not any(map(is_alive, background)), 60, "the background work to end")

    host = bot(deployed).open(samples.sample(), "coop")
    guests = [bot(deployed).join(host.code, watch=watch) for watch in [True, False] * 3]
    token = {"Authorization": "Bearer a-token-for-the-tests-of-32-or-more"}
    figures = [bot(site).get("/metrics", headers=token).text for site in deployed.web]
    sockets = [re.search(r"\nskyscrapers_sockets (\d+)", text)[1] for text in figures]
    assert sorted(sockets) == ["0", "7"]  # a room stays on one process
    for member in (host, *guests):
        member.close()

    playing = crowd([deployed])
    for site in deployed.web:
        site.process.send_signal(signal.SIGTERM)
        assert site.process.wait(60) == 0
        playing.plays_on()
        deployed.start_web(site)
    playing.verify()
    for player in playing.players:
        assert "restarting" in [frame.get("code") for frame in player.bot.frames]
    lines = [json.loads(line) for line in deployed.log.splitlines()]
    assert all(line.keys() >= {"time", "level", "logger", "message"} for line in lines)
    assert "Draining" in "".join(line["message"] for line in lines)
