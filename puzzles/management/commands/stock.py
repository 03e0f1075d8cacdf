import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from puzzles.library import stock
from puzzles.workers import priority


class Command(BaseCommand):
    help = "Keep unplayed puzzles ready on every shelf. `serve` and `worker` run this for you."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="Stop when every shelf is full.")

    def handle(self, *_: Any, once: bool, **options: Any) -> None:
        if not once:
            priority.lower()
        while True:
            if kind := stock.neediest():
                stock.make(kind, give_way=True)
            elif once:
                return
            else:
                time.sleep(0.5)
