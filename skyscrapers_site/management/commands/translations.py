import re
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from skyscrapers_site.languages import catalogues, updating


class Command(BaseCommand):
    help = "Write the files in which to translate a language, or check those that there are."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        update = actions.add_parser("update", help="List every string in a language's files.")
        update.add_argument("codes", nargs="+", metavar="language", help="Such as pl or pt-BR.")
        update.add_argument(
            "--shipped", action="store_true", help="The source's own files, and not this site's."
        )
        actions.add_parser("check", help="Fail on a missing string or a mismatched placeholder.")

    def handle(self, *_: Any, action: str, **options: Any) -> None:
        try:
            if action == "check":
                self._check()
            else:
                self._update(options["codes"], options["shipped"])
        except (catalogues.CatalogueError, OSError) as error:
            raise CommandError(error) from None

    def _update(self, codes: list[str], shipped: bool) -> None:
        folder = catalogues.SHIPPED if shipped else settings.LOCALE_DIR
        for code in map(catalogues.code_of, codes):
            if not re.fullmatch(catalogues.LOCALE_NAME, code):
                raise CommandError(f"{code} is not a language’s code, such as pl or pt-BR.")
            for domain in catalogues.DOMAINS:
                self.stdout.write(str(updating.update(folder, code, domain)))

    def _check(self) -> None:
        found = list(updating.shortcomings([catalogues.SHIPPED, settings.LOCALE_DIR]))
        for line in found:
            self.stdout.write(line)
        if found:
            raise CommandError(f"Strings that are missing or wrong: {len(found)}.")
        self.stdout.write("No language lacks a string, and every placeholder matches.")
