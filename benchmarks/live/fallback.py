"""A class of 30 where websockets are blocked: how soon partners see a move."""

import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from websockets.exceptions import ConnectionClosed

from benchmarks.live import load, report, stage
from play.game.modes import Mode
from tests.http_socket import HttpSocket
from tests.sites import Site

SECONDS, MOVES_A_SECOND = 15, 15  # each pupil moves every two seconds


class Pupil(threading.Thread):
    def __init__(self, sites: list[Site], ticket: stage.Ticket, sent_at: dict[str, float]) -> None:
        super().__init__(daemon=True)
        cookie = {"Cookie": f"sessionid={ticket.session}"}
        self.socket = HttpSocket(sites, f"/ws/v1/g/{ticket.code}/", cookie)
        self.state, self.sent_at = json.loads(self.socket.recv(30)), sent_at
        self.delays: list[float] = []
        self.sender = ThreadPoolExecutor(1)
        self.start()

    def move(self, id_: str, rng: random.Random) -> None:
        cell = self.state["game"]["puzzle"]["givens"].index(0)
        move = {"type": "set", "id": id_, "cell": cell, "height": rng.randint(1, 6)}
        self.sent_at[id_] = time.perf_counter()
        board = {"board": self.state["board"]["stream"], "seen": self.state["board"]["seq"]}
        self.sender.submit(self.socket.send, json.dumps({"type": "cursor", "cell": cell}))
        self.sender.submit(self.socket.send, json.dumps(move | board))

    def run(self) -> None:
        try:
            while True:
                for event in json.loads(self.socket.recv()).get("events", ()):
                    if event.get("id") in self.sent_at and event["seat"] != self.state["you"]:
                        self.delays.append(time.perf_counter() - self.sent_at[event["id"]])
        except ConnectionClosed:
            pass


async def fallback() -> None:
    with stage.site("sqlite") as site:
        _measure("one process", [site])
    with stage.site("postgresql") as site:
        other = Site(site.folder, site.env).start()
        try:
            _measure("two processes, with requests sent to each in turn", [site, other])
        finally:
            other.kill()


def _measure(setting: str, sites: list[Site]) -> None:
    sent_at: dict[str, float] = {}
    tickets = [*stage.seat(Mode.COOP, 15), *stage.seat(Mode.COOP, 15)]
    pupils, rng = [Pupil(sites, ticket, sent_at) for ticket in tickets], random.Random(1)
    for number in range(SECONDS * MOVES_A_SECOND):
        time.sleep(rng.expovariate(MOVES_A_SECOND))
        rng.choice(pupils).move(f"m{number}", rng)
    time.sleep(2)
    for pupil in pupils:
        pupil.socket.close()
    delays = [1000 * delay for pupil in pupils for delay in pupil.delays]
    p50, p95 = load.percentile(delays, 0.5), load.percentile(delays, 0.95)
    unseen = 14 * len(sent_at) - len(delays)
    figures = f"p95 {p95:.0f} ms (median {p50:.0f}), {unseen} unseen"
    work = f"A partner's move, 30 pupils on plain HTTP, {setting}"
    report.row(work, figures, "300 ms", p95 <= 300 and not unseen)
