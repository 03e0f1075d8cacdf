"""Handshakes: the bound on them, clients that leave, and frames however they are cut."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from websockets.frames import Frame, Opcode

from play.game.refusal import Crowded
from play.live import turnstile
from play.models import Member, Room
from tests import samples


def test_the_excess_is_refused_at_once_and_each_is_given_a_later_time():
    async def rush():
        gate, go, at_work = turnstile.Turnstile(), asyncio.Event(), []

        async def enter():
            gate.require_room()
            async with gate.turn():
                at_work.append(1)
                await go.wait()

        room_for = turnstile.AT_WORK + turnstile.MAX_QUEUED
        tasks = [asyncio.create_task(enter()) for _ in range(room_for + 3000)]
        await asyncio.sleep(0)
        assert len(at_work) == turnstile.AT_WORK
        times = [task.exception().retry_after for task in tasks[room_for:]]
        assert 500 <= times[0] < times[500] < times[1000] <= max(times) <= 8000

        for left in tasks[100:room_for]:
            left.cancel()
        go.set()
        await asyncio.wait(tasks)
        assert len(at_work) == 100

    asyncio.run(rush())


def test_nobody_waits_in_the_queue_for_longer_than_a_client_would(monkeypatch):
    monkeypatch.setattr(turnstile, "AT_WORK", 1)
    monkeypatch.setattr(turnstile, "LONGEST_WAIT", 0.01)

    async def wait():
        gate = turnstile.Turnstile()
        async with gate.turn(), gate.turn():
            pass

    with pytest.raises(Crowded):
        asyncio.run(wait())


def test_a_client_that_leaves_before_its_turn_takes_no_seat(site, bot):
    host = bot(site).open(samples.sample(), "coop")
    leaver, stayer = bot(site), bot(site)
    for visitor in (leaver, stayer):
        visitor.get(f"/g/{host.code}/")
    with closing(sqlite3.connect(site.folder / "skyscrapers.sqlite3", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        host.send("say", id="busy", text="The writer waits on this")
        leaver.dial(host.code).close()
        stayer.dial(host.code)
    assert stayer.until(lambda: stayer.state)["you"] == 2
    assert Member.objects.filter(room=Room.objects.get(code=host.code)).count() == 2


def test_a_frame_reads_the_same_however_it_is_cut(site, bot):
    host = bot(site).open(samples.sample(), "coop")

    def frame(data, opcode=Opcode.TEXT, fin=True):
        return Frame(opcode, data, fin).serialize(mask=True)

    def ping(t, padding=0):
        return json.dumps({"type": "ping", "t": t}).encode() + b" " * padding

    say = json.dumps({"type": "say", "id": "s", "text": "Grüße"}, ensure_ascii=False).encode()
    # The second part of the last is itself a whole frame, if it is read alone.
    inner = Frame(Opcode.TEXT, ping(99), True).serialize(mask=True)
    outer = bytes([0x82, 0x80 | len(inner)]) + bytes(4)
    packets = [
        frame(ping(1)),
        frame(ping(2)) + frame(ping(3)),
        *(frame(ping(t, 125 - len(ping(t)) + more)) for t, more in ((4, 0), (5, 1))),
        frame(ping(6)[:5], fin=False),
        frame(ping(6)[5:], Opcode.CONT),
        frame(say),
        outer,
        inner,
        frame(ping(7)),
    ]
    for packet in packets:
        host.socket.socket.sendall(packet)
        with pytest.raises(TimeoutError):
            host.until(lambda: False, 0.05)

    def pongs():
        return [frame["t"] for frame in host.frames if frame["type"] == "pong"]

    host.until(lambda: 7 in pongs() and "s" in host.answers)
    assert pongs() == [1, 2, 3, 4, 5, 6, 7]
    assert (host.answers["s"]["text"], host.answers[None]["code"]) == ("Grüße", "malformed")
