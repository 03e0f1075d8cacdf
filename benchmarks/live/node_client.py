"""Running the programs in node/, whose client is quick enough not to be the limit."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from benchmarks.live.stage import Ticket
from play.models import Event
from tests.sites import free_port

FOLDER = Path(__file__).parent / "node"


@dataclass(frozen=True)
class Run:
    rate: float  # moves a second
    busy: float  # the share of a core that the client used
    sent: int
    acknowledged: int
    misplaced: int

    def __str__(self) -> str:
        return f"{self.rate:,.0f}/s (client {self.busy:.0%} busy)"


def require_packages() -> None:
    if not (FOLDER / "node_modules").exists():
        sys.exit("First run: npm install --prefix benchmarks/live/node")


def saturate(url: str, tickets: Sequence[Ticket], seconds: float) -> Run:
    given = json.dumps([asdict(ticket) for ticket in tickets])
    command = ["node", "client.js", url, str(seconds)]
    return Run(**json.loads(subprocess.check_output(command, cwd=FOLDER, input=given, text=True)))


def middle(runs: Sequence[Run]) -> Run:
    return sorted(runs, key=lambda run: run.rate)[len(runs) // 2]


def lost(runs: Sequence[Run]) -> int:
    """The moves of a site's runs that were unanswered, out of order, or not in its database."""
    unstored = sum(run.acknowledged for run in runs) - Event.objects.exclude(stream=0).count()
    return abs(unstored) + sum(run.sent - run.acknowledged + run.misplaced for run in runs)


@contextmanager
def bare_server() -> Iterator[str]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        command = ["node", "server.js", str(port), folder]
        with subprocess.Popen(command, cwd=FOLDER, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                assert server.stdout.readline() == b"ready\n"
                yield f"http://127.0.0.1:{port}"
            finally:
                server.kill()
