"""A process that freezes, or whose machine vanishes, closes no connection."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from play import rooms
from play.game import commands as c
from play.game.modes import Mode
from play.models.users import User
from play.rooms import locks
from play.rooms.deals import deal_of
from play.rooms.outages import DATABASE_DOWN
from tests import samples
from tests.play.ranking.test_postgres import database  # noqa: F401


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="only Linux has the option")
def test_the_kernel_is_told_to_give_up_on_a_silent_database(database):  # noqa: F811
    connection.ensure_connection()
    with socket.fromfd(connection.connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line:
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 15_000
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE) == 5


def test_a_frozen_writer_loses_its_rooms_to_the_others(database, monkeypatch):  # noqa: F811
    ada = User.objects.create_guest()
    room = rooms.create(ada, Mode.COOP, deal_of(samples.stored()))

    def other_process():
        with database():
            connection.cursor().execute("SET lock_timeout = '20s'")
            rooms.act(room, ada, c.Say("Hello", id="other"))

    def freeze():
        with transaction.atomic():
            with monkeypatch.context() as patch:
                patch.setattr(locks, "_LOCK", locks._LOCK.replace(locks.FROZEN_AFTER, "100ms"))
                locks.lock({room.pk}, patient=True)
            with ThreadPoolExecutor(1) as thread:
                thread.submit(other_process).exception()

    with pytest.raises(DATABASE_DOWN):  # so the hub tries it again
        freeze()
    connection.close()
    assert room.events.filter(command="other").exists()
