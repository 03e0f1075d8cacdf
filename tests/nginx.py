"""Debian's nginx on loopback, running deploy/nginx.conf with only its addresses changed."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager

import pytest

from tests.sites import ROOT, free_port, wait_for

_FRAME = """daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
http {{ access_log off; {temporary} {recipe} }}"""
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx:
    """The site as a visitor reaches it, at `url`."""

    def __init__(self, folder, scheme="https", path=""):
        self.program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        if not self.program:
            pytest.skip("nginx is not installed")
        self.folder, self.scheme, self.path, self.port = folder, scheme, path, free_port()
        self.origin = f"{scheme}://localhost:{self.port}"
        self.url = self.origin + path
        self.certificate, self.tls = folder / "fullchain.pem", None
        if scheme == "https":
            self._make_certificate()

    def _make_certificate(self):
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        command += " -subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1"
        command += " -keyout privkey.pem -out fullchain.pem"
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=self.certificate)
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2  # as in tests/cluster/compose.py

    @contextmanager
    def serving(self, *sites, changes=()):
        """`changes` maps a piece of the recipe to what an operator wrote in its place."""
        recipe = (ROOT / "deploy/nginx.conf").read_text()
        line = "server 127.0.0.1:8000 fail_timeout=2s;"
        tls = " ssl http2" if self.tls else ""
        for old, new in {
            line: "".join(line.replace("8000", str(site.port)) for site in sites),
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443 ssl http2;": f"listen 127.0.0.1:{self.port}{tls};",
            "/etc/letsencrypt/live/puzzles.example.org": str(self.folder),
            "location / {": f"location {self.path}/ {{",
            **({} if self.tls else {"ssl_certificate": "#"}),
            **dict(changes),
        }.items():
            assert old in recipe
            recipe = recipe.replace(old, new)
        temporary = "".join(f"{kind}_temp_path {kind};" for kind in _TEMPORARY)
        (self.folder / "nginx.conf").write_text(_FRAME.format(temporary=temporary, recipe=recipe))
        command = [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]
        with subprocess.Popen(command) as process:
            try:
                wait_for(lambda: self._listens(process), what="nginx")
                yield self
            finally:
                process.kill()

    def _listens(self, process):
        assert process.poll() is None, (self.folder / "error.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
