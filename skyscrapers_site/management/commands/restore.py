from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django import db
from django.core.management.base import BaseCommand, CommandError

from skyscrapers_site.maintenance import backups


class Command(BaseCommand):
    help = (
        "Fill the database from a backup, or from another site's SQLite file. Stop the site first."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="Discard what the database holds now."
        )

    def handle(self, *_: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            backups.restore(file, replace=replace)
        except (backups.BackupError, db.Error, OSError) as error:
            raise CommandError(f"Nothing was restored. {error}") from None
        self.stdout.write(f"Restored from {file}")
