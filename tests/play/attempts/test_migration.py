"""The first release's attempts at dailies are attempts in a context."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from play.attempts import context_of
from play.models import Attempt, Game
from tests.sites import Site

RELEASE = Path(__file__).parents[2] / "releases" / "0.1.0.sqlite3.gz"


@pytest.fixture
def released(tmp_path):
    stored = tmp_path / "skyscrapers.sqlite3"
    stored.write_bytes(gzip.decompress(RELEASE.read_bytes()))
    return stored


def test_every_attempt_is_kept_and_each_daily_game_gets_its_context(released, django_db_blocker):
    with closing(sqlite3.connect(released)) as old, old:
        rows = old.execute(
            "SELECT id, user_id, daily_id, game_id FROM play_dailyattempt"
        ).fetchall()
        # A second go at that daily, which had no attempt.
        (again,) = old.execute("SELECT max(id) FROM play_game WHERE NOT daily").fetchone()
        old.execute(
            "UPDATE play_game SET (daily, puzzle_id, starts_at) ="
            " (SELECT 1, puzzle_id, starts_at FROM play_game WHERE id = ?) WHERE id = ?",
            (rows[0][3], again),
        )
    site = Site(released.parent)
    site.run("migrate", check=True)
    with django_db_blocker.unblock(), site.database():
        assert list(Attempt.objects.values_list("pk", "user", "daily", "game")) == rows
        for attempt in Attempt.objects.all():
            assert attempt.context == attempt.game.context == f"daily:{attempt.daily_id}"
        assert context_of(Game.objects.get(pk=again)).daily.pk == rows[0][2]
        assert not Game.objects.filter(daily=False).exclude(context="").exists()


def test_postgresql_migrates_its_own_attempts(released, postgres, django_db_blocker):
    url = postgres.url(postgres.new_database(postgres.template))
    site = Site(released.parent, {"DATABASE_URL": url})
    site.run("restore", released, check=True)
    site.run("migrate", "play", "0008", check=True)
    with django_db_blocker.unblock(), site.database():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 'daily:' || daily_id, game_id FROM play_dailyattempt")
            rows = cursor.fetchall()
        site.run("migrate", check=True)
        assert rows
        assert list(Attempt.objects.values_list("context", "game")) == rows
