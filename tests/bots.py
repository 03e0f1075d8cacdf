"""A player without a browser, written from docs/protocol.md."""

import contextlib
import itertools
import json
import time
import urllib.error
import urllib.parse
import urllib.request
from email.message import Message
from http.cookiejar import CookieJar
from types import SimpleNamespace

from django.test import Client
from websockets.sync.client import connect

from play.models.users import User
from tests import samples
from tests.http_socket import HttpSocket

_ids = itertools.count(1)


class Bot:
    """Keeps its cookies, every frame that it got, and the state that those frames add up to."""

    def __init__(self, site, over_http=False):
        self.site, self.over_http = site, over_http
        self.other_sites = []  # that share its requests, over HTTP
        self.jar = CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.HTTPCookieProcessor(self.jar),
            urllib.request.HTTPSHandler(context=site.tls),
        )
        self.socket = self.state = self.code = None
        self.frames, self.answers, self.presence = [], {}, {}

    # Pages

    def get(self, path, data=None, headers=()):
        """The response, whatever its status, with its body as `.text`."""
        request = urllib.request.Request(self.site.url + path, data, dict(headers))
        try:
            response = self._opener.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            response.text = response.read().decode(errors="replace")
        return response

    def post(self, path, **fields):
        if "csrftoken" not in self.cookies:
            self.get("/open/")
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self.get(path, urllib.parse.urlencode(fields).encode(), {"Origin": self.site.url})

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.jar}

    def sign_in(self, name):
        """Become an account, made if need be. The test's ORM must point at the site's database."""
        client = Client()
        client.force_login(User.objects.get_or_create(username=name)[0])
        cookie = Message()
        cookie["Set-Cookie"] = f"sessionid={client.cookies['sessionid'].value}; Path=/"
        response = SimpleNamespace(info=lambda: cookie)
        self.jar.extract_cookies(response, urllib.request.Request(self.site.url))
        return self

    def open(self, made, mode):
        """Paste a puzzle, and connect to its room."""
        return self._enter(self.post("/open/", puzzle=samples.text_of(made), mode=mode))

    def deal(self, mode, size=4, level="easy", variant="skyscrapers"):
        """Start from the lobby. The shelf must have a puzzle: see `samples.stored`."""
        return self._enter(self.post("/", mode=mode, size=size, level=level, variant=variant))

    def _enter(self, response):
        assert "/g/" in response.url, response.text
        return self.connect(response.url.split("/")[-2])

    def join(self, code, watch=False):
        assert self.get(f"/g/{code}/").status == 200
        return self.connect(code, watch)

    # The socket

    def dial(self, code, watch=False):
        self.close()
        self.code, self.state = code, None
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        path = f"/ws/v1/g/{code}/{'?watch=1' if watch else ''}"
        if self.over_http:
            self.socket = HttpSocket([self.site, *self.other_sites], path, {"Cookie": cookies})
            return self
        self.socket = connect(
            f"ws{self.site.url[4:]}{path}",
            origin=self.site.url,
            additional_headers={"Cookie": cookies},
            open_timeout=30,
            close_timeout=0.2,
            max_queue=None,
            proxy=None,
            ssl=self.site.tls,
        ).__enter__()
        return self

    def connect(self, code=None, watch=False):
        self.dial(code or self.code, watch).until(lambda: self.state)
        return self

    def close(self):
        if self.socket:
            self.socket.close()
            self.socket = None

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def ask(self, kind, **fields):
        """Send a command, and wait for the event, ack or error that answers it."""
        id_ = fields.setdefault("id", f"c{next(_ids)}")
        self.answers.pop(id_, None)
        self.send(kind, **fields)
        return self.until(lambda: self.answers.get(id_))

    def move(self, kind, **fields):
        return self.ask(
            kind, **{"board": self.board["stream"], "seen": self.board["seq"], **fields}
        )

    def fill(self, pairs):
        for cell, height in pairs:
            answer = self.move("set", cell=cell, height=height)
            assert answer["type"] != "error", answer

    def until(self, condition, seconds=60):
        """Read frames until the condition gives something true."""
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            self.read(max(0, deadline - time.monotonic()))
        return value

    def until_phase(self, phase):
        self.until(lambda: self.state["game"] and self.state["game"]["phase"] == phase)

    def next_frame(self, kind):
        start = len(self.frames)
        return self.until(lambda: next((f for f in self.frames[start:] if f["type"] == kind), None))

    def drain(self):
        with contextlib.suppress(TimeoutError):
            while True:
                self.read(0)

    def read(self, seconds):
        self.take(json.loads(self.socket.recv(seconds)))

    # State

    def take(self, frame):
        self.frames.append(frame)
        match frame["type"]:
            case "state":
                self.state = json.loads(json.dumps(frame))
            case "ack" | "error":
                self.answers[frame["id"]] = frame
            case "presence":
                self.presence = frame
            case "progress":
                self.state["progress"] |= frame["filled"]
            case "events":
                for event in frame["events"]:
                    self._apply(frame["stream"], event)

    def _apply(self, stream, event):
        state = self.state
        followed = self.board if stream else state
        assert stream in (0, followed.get("stream"))
        assert event["seq"] == followed["seq"] + 1, "a gap or a repeat"
        followed["seq"] = event["seq"]
        if event["seat"] == state["you"] and "id" in event:
            self.answers[event["id"]] = event
        for cell, content in event.get("changes", ()):
            self.board["cells"][cell] = content
        for cell, markup in event.get("markup", ()):
            self.board["markup"][cell] = markup
        if event["type"] == "edited":
            trials, seat = self.board["trials"], str(event["seat"])
            own = [*trials.pop(seat, []), *({} for _ in range(event["trials"]))][: event["trials"]]
            for depth, cell, change in event["tried"]:
                own[depth - 1].pop(str(cell), None)
                own[depth - 1] |= {str(cell): change} if change else {}
            trials |= {seat: own} if own else {}
        if member := event.get("member"):
            state["members"][member["seat"] - 1 : member["seat"]] = [member]
        if "room" in event:
            state["room"] = event["room"]
        if "clock" in event:
            state["game"] |= event["clock"]
        if "text" in event:
            state["chat"].append({key: event[key] for key in ("seat", "text", "at")})

    @property
    def seat(self):
        return self.state["you"]

    @property
    def me(self):
        return self.state["members"][self.seat - 1]

    @property
    def board(self):
        return self.state["board"]

    @property
    def heights(self):
        return tuple(content[0] for content in self.board["cells"])
