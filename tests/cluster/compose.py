"""docker-compose.yml without Docker: its own commands, settings and Caddyfile, run on loopback."""

import os
import shutil
import ssl
import subprocess
import urllib.request

import pytest
import yaml

from tests.sites import MANAGE, ROOT, Site, free_port, wait_for

SECRETS = {
    "SKYSCRAPERS_URL": "https://example.org",
    "SKYSCRAPERS_SECRET_KEY": os.environ["SKYSCRAPERS_SECRET_KEY"],
    "POSTGRES_PASSWORD": "chosen-by-the-operator",
}


def config(folder, settings):
    """What Compose's `config` command makes of the file, beside an .env with these settings."""
    for program in (["docker", "compose"], ["docker-compose"]):
        ask = [*program, "version"]
        if shutil.which(ask[0]) and subprocess.run(ask, capture_output=True).returncode == 0:
            break
    else:
        pytest.skip("Compose is not installed")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    env = {name: value for name, value in os.environ.items() if name not in SECRETS}
    return subprocess.run([*program, "config"], cwd=folder, env=env, capture_output=True, text=True)


class Deployment:
    """The site as a visitor reaches it: `url` is the proxy's, and `tls` trusts its certificate."""

    def __init__(self, folder, database_url, redis_url, stack):
        if not shutil.which("caddy"):
            pytest.skip("Caddy is not installed")
        self.folder, self._stack = folder, stack
        self.url = f"https://localhost:{free_port()}"
        self.services = yaml.safe_load(
            config(folder, SECRETS | {"SKYSCRAPERS_URL": self.url}).stdout
        )["services"]
        # All that differs from the containers: where each thing is.
        self._addresses = {
            "DATABASE_URL": database_url,
            "REDIS_URL": redis_url,
            "SKYSCRAPERS_TRUSTED_PROXIES": "127.0.0.1",
            "SKYSCRAPERS_STATIC_DIR": str(folder / "static"),
            "SKYSCRAPERS_METRICS_TOKEN": "a-token-for-the-tests-of-32-or-more",
        }
        self.web = [self._site(name) for name in ("web1", "web2")]

    def start(self):
        assert self._launch("migrate").wait(120) == 0, (self.folder / "migrate.log").read_text()
        self.worker = self._launch("worker")
        for site in self.web:
            self._stack.callback(site.kill)
            self.start_web(site, wait=False)
        for site in self.web:
            site.wait()
        self._start_proxy()
        return self

    def start_web(self, site, wait=True):
        _, serve, *arguments = self.services[site.folder.name]["command"]
        assert serve == "serve"
        site.start(*arguments, "--host", "127.0.0.1", wait=wait)  # the last of each flag wins

    def _site(self, name):
        return Site(self.folder / name, self.services[name]["environment"] | self._addresses)

    def _launch(self, name):
        command, *arguments = self.services[name]["command"]
        assert command == "skyscrapers"
        return self._spawn(name, [*MANAGE, *arguments], self._site(name).env)

    def _spawn(self, name, command, env):
        with (self.folder / f"{name}.log").open("ab") as log:
            process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process

    def _start_proxy(self):
        proxy = self.services["proxy"]
        home = {name: str(self.folder) for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME")}
        local = {
            "UPSTREAMS": " ".join(f"127.0.0.1:{site.port}" for site in self.web),
            "BIND": "127.0.0.1",
            "STATIC_PARENT": str(self.folder),
            "HTTP_PORT": str(free_port()),
        }
        command = [*proxy["command"][:-1], ROOT / "Caddyfile"]
        self._spawn("proxy", command, os.environ | proxy["environment"] | home | local)
        authority = self.folder / "caddy/pki/authorities/local/root.crt"
        wait_for(lambda: authority.exists() and authority.read_text(), 60, "a certificate")
        self.tls = ssl.create_default_context(cafile=authority)
        # The bots read in one thread while they write in another. The session tickets that TLS 1.3
        # sends after its handshake make the two collide now and then.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2
        wait_for(self._answers, 60, "the proxy")

    def _answers(self):
        try:
            with urllib.request.urlopen(f"{self.url}/readyz", timeout=10, context=self.tls):
                return True
        except OSError:
            return False

    @property
    def log(self):
        logs = [self.folder / "worker.log", *self.folder.glob("web*/*.log")]
        return "".join(path.read_text() for path in logs)
