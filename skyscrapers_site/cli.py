"""The `skyscrapers` command: Django's management commands, with our settings."""

import io
import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class

# These run without the site's settings and apps, so they start sooner and make no data folder.
STANDALONE = ("generate", "solve")


def use_our_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "skyscrapers_site.settings")


def write_utf8() -> None:
    """Windows gives redirected output a code page that lacks most of the world's letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def main() -> None:
    write_utf8()
    if sys.argv[1:] and sys.argv[1] in STANDALONE:
        settings.configure()
        load_command_class("puzzles", sys.argv[1]).run_from_argv(sys.argv)
    else:
        use_our_settings()
        execute_from_command_line()
