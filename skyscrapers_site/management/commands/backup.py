from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django import db
from django.core.management.base import BaseCommand, CommandError

from skyscrapers_site.maintenance import backups


class Command(BaseCommand):
    help = "Write the whole database to one new file. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_: Any, file: Path, **options: Any) -> None:
        try:
            backups.back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file} ({error.strerror}).") from None
        except (backups.BackupError, db.Error) as error:
            raise CommandError(f"No backup was made. {error}") from None
        self.stdout.write(f"Backed up to {file}")
