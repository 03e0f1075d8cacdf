"""Bringing the database up to date, once, however many processes start together."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

_ADVISORY_LOCK = 0x536B79


def migrate(*, only_if_new: bool = False) -> None:
    with _migration_lock():
        if only_if_new and MigrationRecorder(connection).has_table():
            return
        if is_behind():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def problem() -> str | None:
    """Why the database cannot be used, with the remedy."""
    try:
        behind = is_behind()
    except DatabaseError as error:
        return unusable(error)
    return "The database is not up to date. Run `skyscrapers migrate` first." if behind else None


def unusable(error: DatabaseError) -> str:
    cause = str(error).partition("\n")[0]
    where = settings.DATA_DIR if connection.vendor == "sqlite" else "DATABASE_URL"
    return f"Cannot use the database ({cause}). Check {where}."


def has_other_users() -> bool:
    """Whether another process has the database open, as a server or a worker always has."""
    if connection.vendor == "sqlite":
        connection.close()
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=1)) as own:
            try:  # With a write-ahead log, even an idle connection prevents this.
                own.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            except sqlite3.OperationalError as error:
                return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False
    with connection.cursor() as cursor:
        # Tools such as psql give their own names. Release 0.1.0 gives none.
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND backend_type = 'client backend' AND application_name ~ '^(skyscrapers |$)' "
            "AND application_name <> current_setting('application_name')"
        )
        return cursor.fetchone() is not None


def require_up_to_date() -> None:
    if message := problem():
        raise CommandError(message)


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(settings.DATA_DIR / "setup.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
