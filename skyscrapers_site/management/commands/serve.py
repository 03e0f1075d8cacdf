import logging
import socket
import tempfile
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django import db
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management.base import BaseCommand, CommandError

from puzzles.library import stock
from skyscrapers_site.serving import addresses, database
from skyscrapers_site.serving.page_process import PageProcess
from skyscrapers_site.serving.supervisor import Supervisor
from skyscrapers_site.settings.environment import unwritable

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run the site: migrate, start the background work, and serve pages and sockets."
    requires_system_checks = []  # They run in `handle`, after our own one-line refusals.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets others on your network join."
        )
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port.")
        parser.add_argument(
            "--web-only",
            action="store_true",
            help="Leave migrations to `migrate`, and background work to `worker`.",
        )

    def handle(self, *_: Any, host: str, port: int, web_only: bool, **options: Any) -> None:
        _check_environment()
        try:
            port = addresses.try_to_listen(host, port)
        except (OSError, OverflowError) as error:
            cause = getattr(error, "strerror", "no such port")
            message = f"Cannot listen on {host}:{port} ({cause}). Choose another --port or --host."
            raise CommandError(message) from None
        self.check()
        welcome = _allow_addresses(host, port)
        with PageProcess() as pages:
            welcome += _prepare_database(web_only)
            server = import_module("skyscrapers_site.serving.server")
            with Supervisor([] if web_only else settings.BACKGROUND_COMMANDS):
                listened = server.run(pages, host, port, ready=lambda: _announce(welcome))
        if not listened:
            raise CommandError(f"Cannot listen on {host}:{port}. Choose another --port.")


def _announce(lines: list[str]) -> None:
    for line in lines:
        if settings.LOG_FORMAT == "json":
            logger.info(line)
        else:
            print(line, flush=True)


def _check_environment() -> None:
    if settings.ENVIRONMENT_PROBLEMS:
        raise CommandError("\n".join(settings.ENVIRONMENT_PROBLEMS))
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise CommandError(unwritable(settings.DATA_DIR, error)) from None


def _allow_addresses(host: str, port: int) -> list[str]:
    """Accept the names that this process can be reached by, and say which to use."""
    everywhere = host in addresses.EVERY_INTERFACE
    own = "127.0.0.1" if everywhere else addresses.as_host(host)
    origin = settings.SITE_URL or f"http://{own}:{port}"
    lines = [f"Skyscrapers is running at {origin}{settings.SITE_PATH}/"]
    settings.ALLOWED_HOSTS += [own]
    if everywhere and not settings.SITE_URL:
        shared = addresses.network_addresses()
        name = socket.gethostname().lower()
        settings.ALLOWED_HOSTS += [*shared, name, f"{name}.local"]
        lines += [f"Others on your network can join at http://{one}:{port}/" for one in shared]
        if shared:
            settings.SITE_URL = f"http://{shared[0]}:{port}"  # for invitations and QR codes
    return lines


def _prepare_database(web_only: bool) -> list[str]:
    try:
        if web_only:
            database.require_up_to_date()
        else:
            database.migrate()
            stock.fill_default_shelf()
        has_administrator = get_user_model().objects.filter(is_superuser=True).exists()
    except db.DatabaseError as error:
        raise CommandError(database.unusable(error)) from None
    finally:
        db.connection.close()
    lines = [f"Data is kept in {settings.DATA_DIR}. Ctrl-C stops the server."]
    if not has_administrator:
        lines.append("To make the first administrator, run: skyscrapers createsuperuser")
    return lines
