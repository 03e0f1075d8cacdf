"""On SQLite, a curator's writes leave the one lock to players."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest
from django.db import connection

from puzzles.curating import changes, jobs
from puzzles.library import stock
from tests.sites import Site


@pytest.fixture
def other_writer(migrated_sqlite, tmp_path, django_db_blocker):
    path = shutil.copy(migrated_sqlite, tmp_path)
    with (
        django_db_blocker.unblock(),
        Site(tmp_path).database(),
        closing(sqlite3.connect(path, isolation_level=None)) as other,
    ):
        other.execute("CREATE TABLE moves (number)")
        yield other


@pytest.mark.parametrize(("others_write", "rest"), [(False, 2), (True, 30)])
def test_batches_rest_longer_while_others_write(other_writer, monkeypatch, others_write, rest):
    slept = []

    def sleep(seconds):
        slept.append(seconds)
        if others_write:
            other_writer.execute("INSERT INTO moves VALUES (1)")

    # On this clock, each batch takes a hundredth of a second.
    clock = SimpleNamespace(sleep=sleep, monotonic=count(0, 0.01).__next__)
    monkeypatch.setattr(changes, "time", clock)
    assert list(changes.paced_batches("abc", 2)) == ["ab", "c"]
    assert sum(slept) == pytest.approx(rest / 100)


@pytest.mark.usefixtures("other_writer")
def test_only_a_jobs_step_commits_without_waiting_for_the_disk():
    def syncs():
        with connection.cursor() as cursor:
            return cursor.execute("PRAGMA synchronous").fetchone() == (2,)

    job = jobs.start_generating(stock.DEFAULT, 1, None)
    with jobs._step(job):
        assert not syncs()
    assert syncs()
    jobs.stop(job)
    with pytest.raises(jobs._StepTakenError), jobs._step(job):
        pass
    assert syncs()
