"""Throwaway sites on loopback, and rooms with players seated in them."""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import psutil
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from play import rooms
from play.game import commands as c
from play.game.modes import Mode
from play.game.rounds import COUNTDOWN
from play.models import Room
from play.models.users import User
from play.rooms.deals import deal_of
from puzzles.engine.generate import Generated
from tests import samples, services
from tests.sites import ROOT, Site

# One address stands for every player here, and at saturation each moves faster than a person can.
UNBOUNDED = {"SKYSCRAPERS_ADDRESS_LIMIT_SCALE": "1000", "SKYSCRAPERS_MESSAGES_PER_SECOND": "5000"}


@dataclass(frozen=True)
class Ticket:
    """What a client needs to take a seat."""

    code: str
    session: str


@contextmanager
def site(
    database: str, *, baseline: bool = False, worker: bool = False, env: dict[str, str] = UNBOUNDED
) -> Iterator[Site]:
    """One server process on "sqlite", or on "postgresql" with Redis. The ORM points at it."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        if database == "postgresql":
            postgres, redis = services.Postgres().start(), services.Redis().start()
            stack.callback(postgres.remove)
            stack.callback(redis.stop)
            urls = {"DATABASE_URL": postgres.url(postgres.new_database()), "REDIS_URL": redis.url}
            env = env | urls
        served = Site(folder, env, worker)
        served.run("migrate", check=True)
        if baseline:
            served.command = [sys.executable, "-m", "benchmarks.live.baseline"]
            served.env["PYTHONPATH"] = str(ROOT)
        stack.callback(served.kill)
        stack.enter_context(served.start().database())
        yield served
        assert "Traceback" not in served.log, served.log


def seat(
    mode: Mode, players: int, made: Generated | None = None, *, dealt: bool = False
) -> list[Ticket]:
    """One game, under way."""
    with transaction.atomic():
        host, *others = people = guests(players)
        puzzle = samples.stored(made or samples.sample(6, "hard"))
        room = rooms.create(host, mode, deal_of(puzzle, dealt=dealt))
        for user in others:
            rooms.act(room, user, c.Join(id=None))
        tickets = [ticket(room, user) for user in people]
    if mode == Mode.RACE:
        rooms.act(room, host, c.Start(id="start"))
        time.sleep(COUNTDOWN / 1000)
    return tickets


def teams(count: int) -> list[Ticket]:
    with transaction.atomic():
        return [each for _ in range(count) for each in seat(Mode.COOP, 4)]


def memory(served: Site) -> int:
    return int(psutil.Process(served.process.pid).memory_info().rss)


def cpu(served: Site) -> float:
    """The seconds that the process with the sockets has used."""
    return float(sum(psutil.Process(served.process.pid).cpu_times()[:2]))


@transaction.atomic
def guests(count: int) -> list[User]:
    return [User.objects.create_guest() for _ in range(count)]


def ticket(room: Room, user: User) -> Ticket:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return Ticket(room.code, str(session.session_key))
