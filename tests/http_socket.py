"""An HTTP socket, written from docs/protocol.md, with the interface of a `websockets` client."""

import contextlib
import http.client
import itertools
import json
import queue
import threading
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosedError
from websockets.frames import Close


class HttpSocket:
    """Its requests go to each of `sites` in turn, as through a proxy with no sticky sessions."""

    def __init__(self, sites, path, headers):
        self._sites, self._path, self._headers = sites, path, headers
        self._key, self._sent = "", 0
        self._frames = queue.SimpleQueue()
        self._sender = self._lane()
        self._opened = threading.Event()
        threading.Thread(target=self._poll, daemon=True).start()

    def send(self, text):
        self._opened.wait(30)
        self._post(self._sender, sent=self._sent, messages=[text])
        self._sent += 1

    def recv(self, timeout=None):
        try:
            frame = self._frames.get(timeout=timeout)
        except queue.Empty:
            raise TimeoutError from None
        if isinstance(frame, Exception):
            self._frames.put(frame)
            raise frame
        return frame

    def close(self):
        with contextlib.suppress(ConnectionClosedError):
            if self._key:
                self._post(self._sender, close=True)
        self._hang_up(self._sender)

    def _poll(self):
        lane, received = self._lane(), 0
        try:
            while True:
                answer = json.loads(self._post(lane, received=received))
                self._key = answer["socket"]
                received += len(answer["frames"])
                for frame in answer["frames"]:
                    self._frames.put(frame)
                if answer["close"]:
                    raise ConnectionClosedError(Close(answer["close"], ""), None)
                if received:
                    self._opened.set()
        except ConnectionClosedError as closed:
            self._frames.put(closed)
        self._opened.set()
        self._hang_up(lane)

    def _lane(self):
        """A connection to each site, for one request at a time."""
        links = [
            http.client.HTTPSConnection(urlsplit(site.url).netloc, timeout=30, context=site.tls)
            if site.tls
            else http.client.HTTPConnection(urlsplit(site.url).netloc, timeout=30)
            for site in self._sites
        ]
        return itertools.cycle(zip(self._sites, links, strict=True))

    def _hang_up(self, lane):
        for _site, link in itertools.islice(lane, len(self._sites)):
            link.close()

    def _post(self, lane, **fields):
        body = json.dumps({"socket": self._key, **fields}).encode()
        for site, link in itertools.islice(lane, 2 * len(self._sites)):
            try:
                link.request("POST", self._path, body, self._headers | {"Origin": site.url})
                response = link.getresponse()
                content = response.read()
            except (OSError, http.client.HTTPException):
                link.close()
                continue  # as a proxy passes over a process that has stopped
            if response.status < 300:
                return content
            if response.status != 421:
                break
        raise ConnectionClosedError(None, None)
