"""A backup is one SQLite file, whichever database the site runs on.

So it restores into either, and a later release reads it through the usual migrations.
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler

from puzzles.models import Puzzle
from skyscrapers_site.serving import database
from skyscrapers_site.settings import environment

_BACKUP_ALIAS = "backup"  # Django's name for its connection to the backup file.
_ROWS_AT_ONCE = 2000


class BackupError(Exception):
    """The message tells the operator why."""


def back_up(path: Path) -> None:
    """Write the site as it is at one moment. Play can go on meanwhile."""
    if path.exists():
        raise BackupError(f"{path} exists. Name a new file.")
    if database.is_behind():
        raise BackupError("The database is empty or out of date. Run `skyscrapers migrate` first.")
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, "backup")
        draft.touch(mode=0o600)  # it holds password hashes and sessions
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            with _migrated(draft), transaction.atomic():
                with connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                _copy(DEFAULT_DB_ALIAS, _BACKUP_ALIAS)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.rename(path)


def restore(path: Path, *, replace: bool = False) -> None:
    """Make the site's database equal to a backup. It changes wholly, or not at all."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "backup")
        _read_into(path, copy)
        if database.has_other_users():
            raise BackupError(
                "A server or a worker is using this database, and would go on with the games that "
                "it has in memory. Stop them all first."
            )
        database.migrate()
        if _is_in_use() and not replace:
            raise BackupError("This database is in use. Add --replace to discard what it holds.")
        with _migrated(copy):
            _copy(_BACKUP_ALIAS, DEFAULT_DB_ALIAS)


def _is_in_use() -> bool:
    curated = Puzzle.objects.exclude(origin=Puzzle.Origin.GENERATED)
    return get_user_model().objects.exists() or curated.exists()


def _read_into(path: Path, copy: Path) -> None:
    """Copy and check a backup. SQLite does the copying, so a write-ahead log is included."""
    if not path.is_file():
        raise BackupError(f"There is no file {path}.")
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
            (health,) = target.execute("PRAGMA quick_check(1)").fetchone()
            applied = set(target.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise BackupError(f"{path} is not a whole Skyscrapers backup ({error}).") from None
    if health != "ok" or not any(app == "play" for app, _ in applied):
        raise BackupError(f"{path} is not a whole Skyscrapers backup.")
    loader = MigrationLoader(None)
    known = {*loader.disk_migrations}
    known.update(*(migration.replaces for migration in loader.disk_migrations.values()))
    if applied - known:
        raise BackupError(f"{path} was made by a later release. Upgrade this site first.")


@contextmanager
def _migrated(path: Path) -> Iterator[None]:
    """Bring a file up to this release, and open it under an alias."""
    # This runs in another process, so that no migration can touch the site's own database.
    migrate = [sys.executable, "-m", "django", "migrate", "--no-input", "--skip-checks"]
    own = {"DATABASE_URL": f"sqlite:///{quote(str(path))}", "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(migrate, env=os.environ | own, capture_output=True, text=True)
    if done.returncode:
        raise BackupError(f"The backup could not be migrated: {done.stderr.splitlines()[-1]}")
    connections[_BACKUP_ALIAS] = ConnectionHandler({"default": environment.sqlite(path)})["default"]
    try:
        yield
    finally:
        connections[_BACKUP_ALIAS].close()
        del connections[_BACKUP_ALIAS]


def _copy(source: str, target: str) -> None:
    models = [model for model in apps.get_models(include_auto_created=True) if _has_table(model)]
    ops = connections[target].ops
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(target), connections[target].cursor() as cursor:
        for statement in ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _has_table(model: type[Model]) -> bool:
    return model._meta.managed and not model._meta.proxy


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """Copy with plain inserts, since saving a model would stamp it with today's date."""
    to = connections[target]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(to.ops.quote_name(str(field.column)) for field in fields)
    table, marks = to.ops.quote_name(model._meta.db_table), ", ".join(["%s"] * len(fields))
    stored = model._base_manager.using(source).order_by()
    rows = (
        [field.get_db_prep_save(value, to) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator()
    )
    with to.cursor() as cursor:
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", some)
