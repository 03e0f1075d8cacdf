from typing import Any

from django.core.management.base import BaseCommand

from puzzles.library import regrading


class Command(BaseCommand):
    help = (
        "Grade again each stored puzzle that an older version of the ladder graded, and discard "
        "the unplayed stock among them. `serve` and `worker` do this for you, a little at a time."
    )

    def handle(self, *_: Any, **options: Any) -> None:
        self.stdout.write(f"Puzzles regraded: {regrading.regrade_all()}")
