"""Real `skyscrapers serve` processes, on loopback."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import psutil
from django.db import connections
from django.db.utils import ConnectionHandler

from skyscrapers_site.settings import environment

ROOT = Path(__file__).parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]
_NOT_INHERITED = [
    "DJANGO_SETTINGS_MODULE",
    "DJANGO_ALLOW_ASYNC_UNSAFE",
    "PYTHONPATH",
    "PYTHONDONTWRITEBYTECODE",  # or each of a hundred starts would compile the project again
]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=60, what=None):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what or condition}"
        time.sleep(0.03)
    return value


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def freeze(process):
    """Other threads run on until the one that takes the signal has had its turn."""
    process.suspend()
    wait_for(lambda: process.status() == psutil.STATUS_STOPPED, what="the process to stop")


class Site:
    """One server process. `env` adds to its environment; `worker` runs the background work too."""

    tls = None

    def __init__(self, folder, env=(), worker=False, command=MANAGE):
        self.folder, self.worker, self.command = Path(folder), worker, command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {"SKYSCRAPERS_DATA_DIR": str(folder), **dict(env)}
        for name in _NOT_INHERITED:
            self.env.pop(name, None)
        self._log = self.folder / f"server-{self.port}.log"
        self.process = None

    def start(self, *arguments, wait=True):
        arguments += ("--port", str(self.port), *([] if self.worker else ["--web-only"]))
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *arguments],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        return self.wait() if wait else self

    def wait(self):
        wait_for(self._answers, 120, "the server to start")
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            with urllib.request.urlopen(f"{self.url}/healthz", timeout=10):
                return True
        except OSError:
            return False

    def kill(self):
        """SIGKILL."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def run(self, *arguments, **options):
        """A management command on this site."""
        command = [*self.command, *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, **options)

    @property
    def log(self):
        return self._log.read_text()

    def forget_log(self):
        self._log.write_text("")

    @contextmanager
    def database(self):
        """Point this thread's ORM at the site's database."""
        url = self.env.get("DATABASE_URL")
        config = environment.database(url or f"sqlite:///{self.folder}/skyscrapers.sqlite3")
        config["OPTIONS"].pop("pool", None)
        usual = connections["default"]
        connections["default"] = ConnectionHandler({"default": config})["default"]
        try:
            yield self
        finally:
            connections["default"].close()
            connections["default"] = usual
