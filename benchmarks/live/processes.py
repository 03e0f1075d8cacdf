"""Two processes behind the shipped Caddyfile, beside one behind it."""

import os
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import psutil

from benchmarks.live import node_client, report, stage
from tests.sites import ROOT, Site, free_port, wait_for

TURNS, SECONDS = 3, 3


@contextmanager
def _caddy(sites: Sequence[Site]) -> Iterator[str]:
    """Without TLS, which would cost both sides the same."""
    url = f"http://127.0.0.1:{free_port()}"
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {
            "SKYSCRAPERS_URL": url,
            "UPSTREAMS": " ".join(f"127.0.0.1:{site.port}" for site in sites),
            "BIND": "127.0.0.1",
            "HTTP_PORT": str(free_port()),
            "XDG_DATA_HOME": folder,
            "XDG_CONFIG_HOME": folder,
        }
        command = ["caddy", "run", "--config", str(ROOT / "Caddyfile")]
        with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as proxy:
            try:
                wait_for(lambda: _answers(url), 30, "Caddy")
                yield url
            finally:
                proxy.kill()


def _answers(url: str) -> bool:
    try:
        with urllib.request.urlopen(f"{url}/healthz", timeout=10):
            return True
    except OSError:
        return False


async def two() -> None:
    node_client.require_packages()
    with stage.site("postgresql") as first, ExitStack() as stack:
        second = Site(first.folder, first.env)
        stack.callback(second.kill)
        sites = [first, second.start()]
        # Each has rooms of its own, or a room would still be shared with the process that it left.
        setups = [(stack.enter_context(_caddy(sites[:n])), stage.teams(50)) for n in (1, 2)]
        runs: list[list[node_client.Run]] = [[], []]
        for _ in range(TURNS):
            for (url, tickets), so_far in zip(setups, runs, strict=True):
                so_far.append(node_client.saturate(url, tickets, SECONDS))
        lost = node_client.lost([*runs[0], *runs[1]])
    one, both = map(node_client.middle, runs)
    ratio = both.rate / one.rate
    figures = f"{both}, {lost} lost; one {one}: {ratio:.2f}×, on {psutil.cpu_count()} cores"
    report.row("Two processes behind Caddy", figures, "1.4×", not lost and ratio >= 1.4)
