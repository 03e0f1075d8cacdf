"""The checks that go through the site's public address, as a browser would. They store nothing."""

import json
import re
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, Request, build_opener

from django.conf import settings
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from skyscrapers_site.doctor import views
from skyscrapers_site.doctor.findings import Finding
from skyscrapers_site.serving.wrong_setups import UNTRUSTED_PROXY

PATIENCE_SECONDS = 10
FEW_CONNECTIONS = 1000


class FailedError(Exception):
    """The message has the cause and the remedy."""


class Visit:
    def __init__(self, url: str) -> None:
        self._url, self._parts = url, urlsplit(url)
        self._origin = f"{self._parts.scheme}://{self._parts.netloc}"
        self._browser = build_opener(HTTPCookieProcessor())
        self._seen: dict[str, Any] = {}

    def findings(self) -> Iterator[tuple[str, Finding]]:
        checks = {
            "Pages": self._pages,
            "Forms": self._forms,
            "Sockets": self._sockets,
            "Forwarded headers": self._forwarding,
            "Open files": self._open_files,
        }
        for name, check in checks.items():
            try:
                reached = self._seen or name == "Pages"
                yield name, check() if reached else Finding("note", "Not tried, without pages.")
            except FailedError as error:
                yield name, Finding("FAIL", str(error))

    def _pages(self) -> Finding:
        front = self._fetch(self._url, "Is the path the one in SKYSCRAPERS_URL?")
        root = re.search(r'data-root="([^"]*)"', front)
        if not root:
            raise FailedError(f"Another site answers at {self._url}. Point the proxy at this one.")
        if root[1] != self._parts.path:
            raise FailedError(
                f"The pages at {self._url} link to {root[1]}. Give the server that whole address "
                "as SKYSCRAPERS_URL."
            )
        other_key = "Run the doctor with the server’s own settings: its secret key is another."
        self._seen = json.loads(self._fetch(f"{self._url}doctor/", other_key))
        files = re.findall(r'(?:href|src)="([^"]+\.(?:css|js))"', front)
        for path in files:
            self._fetch(urljoin(self._url, path), "Have the proxy pass static files too.")
        return Finding("ok", f"{self._url} and its {len(files)} scripts and styles load.")

    def _forms(self) -> Finding:
        headers = {"Origin": self._origin, "X-CSRFToken": self._seen["token"]}
        self._fetch(f"{self._url}doctor/", "Have the proxy pass cookies both ways.", headers, b"")
        return Finding("ok", "A form is accepted.")

    def _sockets(self) -> Finding:
        address = f"ws{self._url.removeprefix('http')}ws/v1/g/DOCTOR/"
        origin: Any = self._origin
        try:
            with connect(address, origin=origin, open_timeout=PATIENCE_SECONDS) as socket:
                # Having no session, the doctor is refused, but in a frame that only we would send.
                json.loads(socket.recv(PATIENCE_SECONDS))
        except InvalidStatus as error:
            status, cause = error.response.status_code, error.response.body.decode(errors="replace")
            if status != 426:
                cause = (
                    f"{address} answers {status}. The server is full, or does not know its address "
                    f"as {self._origin}, or the proxy does not pass websockets."
                )
            raise FailedError(cause) from None
        except (OSError, ValueError, WebSocketException) as error:
            message = f"{address} does not work ({error}). Have the proxy pass websockets."
            raise FailedError(message) from None
        return Finding("ok", "A websocket opens, and the server speaks on it.")

    def _forwarding(self) -> Finding:
        seen, is_https = self._seen, self._parts.scheme == "https"
        if not (is_https or seen["forwarded_for"] or (self._parts.port or 80) != seen["port"]):
            return Finding("ok", "There is no proxy, so none are needed.")
        if not seen["forwarded_for"]:
            raise FailedError(
                "The proxy sends no X-Forwarded-For, so all visitors share one address’s limits. "
                "In nginx: proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"
            )
        if not seen["trusted"]:
            raise FailedError(UNTRUSTED_PROXY.format(peer=seen["peer"]))
        if is_https and not seen["secure"]:
            raise FailedError("The proxy does not send X-Forwarded-Proto: https. Have it do so.")
        if is_https and not settings.SITE_URL.startswith("https:"):
            return Finding("note", f"For secure cookies, set SKYSCRAPERS_URL to {self._url}")
        return Finding("ok", f"The proxy is trusted, and gives this visitor as {seen['address']}.")

    def _open_files(self) -> Finding:
        connections = self._seen["connections"]
        text = f"The server’s limit allows {connections:,} connections to a process."
        if connections < FEW_CONNECTIONS:
            return Finding("note", f"{text} For more, raise LimitNOFILE or `ulimit -Hn`.")
        return Finding("ok", text)

    def _fetch(
        self, url: str, remedy: str, headers: dict[str, str] | None = None, body: Any = None
    ) -> str:
        request = Request(url, body, headers or {})
        request.add_unredirected_header(views.HEADER, views.new_pass())
        try:
            with self._browser.open(request, timeout=PATIENCE_SECONDS) as response:
                return str(response.read().decode(errors="replace"))
        except HTTPError as error:
            if error.headers.get_content_type() == "text/plain" and error.code in (400, 403):
                raise FailedError(error.read().decode(errors="replace")) from None
            if error.code < 400:
                remedy = "It redirects for ever. Have the proxy send X-Forwarded-Proto: https."
            elif error.code >= 500:
                remedy = "Is the server running, at the port that the proxy names? See its log."
            raise FailedError(f"{url} answers {error.code}. {remedy}") from None
        except (OSError, HTTPException) as error:
            raise FailedError(
                f"{url} cannot be reached ({getattr(error, 'reason', error)}). Check the address, "
                "any certificate, and that the server and its proxy are running."
            ) from None
