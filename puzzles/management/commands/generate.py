import json
import secrets
from argparse import ArgumentParser
from itertools import count
from typing import Any

from django.core.management.base import CommandError

from puzzles import formats
from puzzles.engine import Generated, GenerationError, Level, generate
from puzzles.engine.generate import GIVENS, VARIANTS
from puzzles.management.standalone import StandaloneCommand

REMEMBERED = 100_000  # A run remembers this many puzzles, so that its memory is bounded.
REPEATS = 100  # This many repeats in a row show that a small grid has run out of puzzles.


class Command(StandaloneCommand):
    help = "Generate puzzles that have one solution, at an exact level. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        variants = list(map(str, VARIANTS))
        levels = list(map(str, Level))
        parser.add_argument(
            "--variant", choices=variants, default="skyscrapers", help="default: skyscrapers"
        )
        sizes = "; ".join(f"{each}: {', '.join(map(str, each.sizes))}" for each in VARIANTS)
        parser.add_argument("--size", type=int, required=True, help=sizes)
        parser.add_argument(
            "--level", choices=levels, required=True, help="the smallest grids lack some"
        )
        parser.add_argument("--count", type=int, default=1, help="how many (default: 1)")
        parser.add_argument("--seed", help="any text; the same seed gives the same puzzles")
        parser.add_argument(
            "--givens",
            choices=GIVENS,
            default="auto",
            help="none forbids givens; allow permits them at any size (default: auto)",
        )
        parser.add_argument(
            "--symmetric",
            action="store_true",
            help="lay out the clues so that the pattern is the same upside down",
        )
        parser.add_argument(
            "--format", choices=formats.FORMATS, default="text", help="default: text"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["count"] < 1:
            raise CommandError("--count must be at least 1.")
        seed = secrets.token_hex() if options["seed"] is None else options["seed"]
        self.seeds = (f"{seed}/{draw}" for draw in count(1))
        self.printed: set[int] = set()
        for number in range(1, options["count"] + 1):
            try:
                text = _written(self._fresh(number, options), options["format"])
            except (GenerationError, formats.FormatError) as error:
                raise CommandError(error) from error
            # A blank line parts the puzzles that take several lines.
            self.emit(f"\n{text}" if number > 1 and "\n" in text else text)

    def _fresh(self, number: int, options: dict[str, Any]) -> Generated:
        """A puzzle that this run has not printed."""
        label = f"Puzzle {number:,} of {options['count']:,}"
        with self.progress(label):
            for _draw in range(REPEATS):
                made = generate(
                    options["variant"],
                    options["size"],
                    options["level"],
                    seed=next(self.seeds),
                    givens=options["givens"],
                    symmetric=options["symmetric"],
                    progress=lambda used, _budget: self.show(f"{label}: {used:,} steps"),
                )
                if (mark := hash(made.puzzle)) not in self.printed:
                    if len(self.printed) < REMEMBERED:
                        self.printed.add(mark)
                    return made
        raise CommandError(
            f"Only {number - 1:,} different puzzles of this kind were found. Try a larger size."
        )


def _written(made: Generated, format_name: str) -> str:
    if format_name != "json":
        return formats.write(made.puzzle, format_name)
    facts = {
        "level": made.rating.level,
        "effort": made.rating.effort,
        "solution": formats.to_rows(made.puzzle.rules, made.solution),
    }
    return json.dumps(formats.to_dict(made.puzzle) | facts, separators=(",", ":"))
