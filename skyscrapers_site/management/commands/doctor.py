from argparse import ArgumentParser
from itertools import chain
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from skyscrapers_site.doctor import services
from skyscrapers_site.doctor.visit import Visit
from skyscrapers_site.settings import environment


class Command(BaseCommand):
    help = "Go through the running site as a browser would, and say what is wrong and what to do."
    requires_system_checks = []  # Bad settings are among its findings.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "url", nargs="?", help="By default SKYSCRAPERS_URL, or else http://127.0.0.1:8000."
        )

    def handle(self, *_: Any, url: str | None, **options: Any) -> None:
        own = (settings.SITE_URL or "http://127.0.0.1:8000") + settings.SITE_PATH
        try:
            origin, path = environment.site_address(url or own)
        except ValueError:
            raise CommandError("Give a whole address, such as https://example.org.") from None
        failed = []
        for name, finding in chain(services.findings(), Visit(f"{origin}{path}/").findings()):
            self.stdout.write(f"{finding.verdict:<5} {name}: {finding.text}")
            failed += [name] * (finding.verdict == "FAIL")
        if failed:
            raise CommandError(f"Not working: {', '.join(failed)}.")
