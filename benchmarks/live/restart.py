"""Every socket coming back at once after a restart, beside letting them in a few at a time."""

import asyncio
import contextlib
import json
import random
import time

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.live import load, report, stage
from tests.sites import Site

SOCKETS, AT_A_TIME = 2_000, 30
# As play/static/play/net/connection.js has them, in seconds.
STATE_WITHIN, FIRST_RETRY, LONGEST_RETRY = 15, 0.5, 8


async def _come_back(site: Site, ticket: stage.Ticket, refusals: list[str]) -> ClientConnection:
    """Try as the game page does, until there is a state."""
    failures = 0
    while True:
        socket, frame = None, {}
        with contextlib.suppress(OSError, WebSocketException):
            async with asyncio.timeout(STATE_WITHIN):
                socket = await load.dial(site, ticket)
                frame = json.loads(await socket.recv())
        if socket and frame.get("type") == "state":
            return socket
        if socket:
            socket.transport.abort()
        refusals.append(frame.get("code", "no answer"))
        longest = min(LONGEST_RETRY, FIRST_RETRY * 2**failures)
        failures += 1
        await asyncio.sleep(frame.get("retry_after", 0) / 1000 or random.uniform(0.5, 1) * longest)


async def _time(site: Site, tickets: list[stage.Ticket], at_a_time: int) -> tuple[float, list[str]]:
    site.kill()
    site.start()
    places, refusals = asyncio.Semaphore(at_a_time), list[str]()

    async def one(ticket: stage.Ticket) -> ClientConnection:
        async with places:
            return await _come_back(site, ticket, refusals)

    start = time.perf_counter()
    async with asyncio.timeout(90):
        sockets = await asyncio.gather(*map(one, tickets))
    taken = time.perf_counter() - start
    for socket in sockets:
        socket.transport.abort()
    return taken, refusals


async def restart() -> None:
    with stage.site("sqlite", env={}) as site:
        tickets = stage.teams(SOCKETS // 4)
        random.Random(1).shuffle(tickets)
        paced, _ = await _time(site, tickets, AT_A_TIME)
        rushed, refusals = await _time(site, tickets, SOCKETS)
    figures = (
        f"all back in {rushed:.1f} s, after {refusals.count('crowded'):,} times to retry and "
        f"{len(refusals) - refusals.count('crowded')} other failures; "
        f"{AT_A_TIME} at a time {paced:.1f} s: {rushed / paced:.2f}×"
    )
    report.row(f"{SOCKETS:,} sockets after a restart", figures, "1.5×", rushed <= 1.5 * paced)
