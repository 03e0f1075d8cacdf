"""What an operator's tools see, and whose word the site takes for an address."""

import re
import sys
from ipaddress import ip_network

import psutil
import pytest

from play.live.service import service
from skyscrapers_site.serving.proxies import as_client_sent_it
from tests import samples
from tests.sites import wait_for

TOKEN = "t" * 32


def test_metrics_need_the_token_and_follow_play(new_site, bot):
    site = new_site(SKYSCRAPERS_METRICS_TOKEN=TOKEN)
    samples.stored()
    player = bot(site).open(samples.sample(), "coop")
    player.move("fill_notes")
    assert player.get("/metrics").status == 404
    assert player.get("/metrics", headers={"Authorization": "Bearer guess"}).status == 404

    def read():
        text = player.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        return {name: float(n) for name, n in re.findall(r"^skyscrapers_(\S+) (\S+)$", text, re.M)}

    wait_for(lambda: read()["loop_lag_seconds_count"])
    figures = read()
    assert (figures["sockets"], figures["moves_total"]) == (1, 1)
    assert figures["commit_seconds_count"] >= 2
    assert figures['stock{level="easy",size="4",variant="skyscrapers"}'] == 1


@pytest.mark.django_db
def test_without_a_token_there_are_no_metrics(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.django_db
def test_a_draining_process_is_healthy_but_not_ready(client, monkeypatch):
    def probes():
        return [
            client.get(p, headers={"Host": "10.1.2.3"}).status_code for p in ("/healthz", "/readyz")
        ]

    assert probes() == [200, 200]
    monkeypatch.setattr(service.hub, "draining", True)
    assert probes() == [200, 503]


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's files")
def test_a_process_that_can_store_nothing_is_not_ready(new_site, bot):
    site = new_site()
    visitor, server = bot(site), psutil.Process(site.process.pid)
    assert visitor.get("/readyz").status == 200
    usual = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))  # Writes fail, as on a full disk.
    wait_for(lambda: visitor.get("/readyz").status == 503)
    server.rlimit(psutil.RLIMIT_FSIZE, usual)
    wait_for(lambda: visitor.get("/readyz").status == 200)


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9", "http"),
        ("10.0.0.2", "198.51.100.1", "198.51.100.1", "https"),
        ("10.0.0.2", "192.0.2.66, 198.51.100.1, 10.0.0.3", "198.51.100.1", "https"),
        ("10.0.0.2", "", "10.0.0.2", "https"),
    ],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(
    settings, peer, forwarded, client, scheme
):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "headers": headers}
    seen = as_client_sent_it(scope)
    assert (seen["client"][0], seen["scheme"]) == (client, scheme)
