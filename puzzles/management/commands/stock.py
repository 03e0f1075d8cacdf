import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from puzzles.library import stock
from puzzles.workers import priority


class Command(BaseCommand):
    help = (
        "Keep unplayed puzzles ready on the shelves in use. `serve` and `worker` run this for you."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="Fill every shelf, then stop.")

    def handle(self, *args: Any, once: bool, **options: Any) -> None:
        for kind in stock.KINDS if once else ():
            _ = kind.shelf  # asking for a shelf puts it in use
        if not once:
            priority.lower()
        while True:
            if neediest := stock.neediest():
                stock.make(neediest, give_way=True)
            elif once:
                return
            else:
                time.sleep(0.5)
