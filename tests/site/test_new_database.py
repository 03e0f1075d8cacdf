"""Commands that are run before the first `serve`, or before an upgrade has been migrated."""

import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from play.users import User
from tests.sites import Site

CREATE = ["createsuperuser", "--no-input", "--username", "teacher", "--email", "t@example.org"]
REMEDY = "Run `skyscrapers migrate` first."


def test_createsuperuser_can_be_the_first_command(tmp_path, django_db_blocker):
    site = Site(tmp_path / "data")
    site.folder.rmdir()
    done = site.run(*CREATE)
    assert (done.returncode, done.stderr) == (0, "")
    with django_db_blocker.unblock(), site.database():
        assert User.objects.get(is_superuser=True).username == "teacher"


def test_createsuperuser_does_not_upgrade_a_site_that_may_be_running(tmp_path, migrated_sqlite):
    with closing(sqlite3.connect(shutil.copy(migrated_sqlite, tmp_path))) as file, file:
        file.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert REMEDY in one_line(Site(tmp_path).run(*CREATE))


def one_line(done):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    "command",
    [
        "changepassword teacher",
        "chores --once",
        "clearsessions",
        "db_worker --batch --no-reload --no-startup-delay --verbosity 0",
        "export_puzzles",
        "regrade",
        "run_schedule",
        "stock --once",
    ],
)
def test_a_command_names_the_remedy_in_one_line(tmp_path, command):
    assert REMEDY in one_line(Site(tmp_path).run(*command.split(), timeout=120))


def test_a_damaged_database_gets_one_line_unless_a_traceback_is_asked_for(tmp_path):
    (tmp_path / "skyscrapers.sqlite3").write_text("not a database\n" * 99)
    assert "Cannot use the database (file is not" in one_line(Site(tmp_path).run("regrade"))
    assert "Traceback" in Site(tmp_path).run("regrade", "--traceback").stderr


def test_another_database_error_keeps_its_traceback(tmp_path, migrated_sqlite):
    shutil.copy(migrated_sqlite, tmp_path)
    code = "from django.db import connection; connection.cursor().execute('SELECT nonsense')"
    assert "Traceback" in Site(tmp_path).run("shell", "--command", code).stderr


def test_a_worker_says_what_it_waits_for(tmp_path):
    site = Site(tmp_path)
    command = [*site.command, "worker"]
    with subprocess.Popen(command, env=site.env, stderr=subprocess.PIPE, text=True) as worker:
        first = worker.stderr.readline()
        worker.send_signal(signal.SIGTERM)
        assert f"{REMEDY} The worker is waiting." in first
        assert worker.stderr.read() == ""
