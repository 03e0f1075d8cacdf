"""Importing grows in step with the number of puzzles, and holds SQLite's lock only briefly.

    python -m benchmarks.importing

Each file goes the admin's way, through the real worker, into an empty throwaway database. Times
are processor time. Exits with 1 if a target is missed.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from statistics import mean, median
from typing import Any
from unittest import mock

import django
from django.core.management import call_command
from django.db import connection

from puzzles import formats
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import clues_of
from puzzles.engine.ruleset import ruleset

COUNTS = (formats.MAX_PUZZLES // 10, formats.MAX_PUZZLES)
MOST_GROWTH = 1.5  # the time for each puzzle in a full file, over that in a tenth of one
MOST_HELD = 0.01  # the longest transaction, over the whole import of a full file


def file_of(count: int) -> bytes:
    """6×6, with most clues and a third of the cells, each in a collection. Most are unique."""
    rng, entries = Random(1), []
    for number in range(1, count + 1):
        rows, columns, heights = (rng.sample(range(6), 6) for _ in range(3))
        square = [heights[(row + column) % 6] + 1 for row in rows for column in columns]
        clues = tuple(clue * (rng.random() < 0.75) for clue in clues_of(square, ruleset(6)))
        givens = tuple(height * (rng.random() < 1 / 3) for height in square)
        place = formats.Membership("Everything", position=number)
        entries.append(formats.Entry(Puzzle(6, clues, givens), f"No. {number}", "Zoë", (place,)))
    return formats.write_all(entries, "json").encode()


@contextmanager
def transactions() -> Iterator[list[float]]:
    """The time from each BEGIN to its commit."""
    began, lengths, commit = [0.0], list[float](), connection.commit

    def watch(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith("BEGIN"):
            began[0] = time.process_time()
        return execute(sql, *rest)

    def timed_commit() -> None:
        commit()
        lengths.append(time.process_time() - began[0])

    with connection.execute_wrapper(watch), mock.patch.object(connection, "commit", timed_commit):
        yield lengths


def worked(start: Callable[[], object]) -> float:
    began = time.process_time()
    start()
    call_command("db_worker", "--batch", "--no-startup-delay", "--no-reload", verbosity=0)
    return time.process_time() - began


def measure(count: int) -> tuple[dict[str, float], list[float]]:
    from puzzles.curating import exporting, jobs
    from puzzles.models import Job
    from puzzles.models import Puzzle as Stored

    call_command("flush", "--no-input", verbosity=0)
    data, seconds = file_of(count), {}

    def preview() -> float:
        return worked(lambda: jobs.start_import("benchmark", data, "", None))

    def store() -> float:
        return worked(lambda: jobs.accept(Job.objects.latest("pk"), publish=True, collection=None))

    with transactions() as lengths:
        seconds["preview"], seconds["store"] = preview(), store()
    assert Stored.objects.count() == count
    seconds["again"] = preview() + store()
    assert Stored.objects.count() == count
    # One small export is too short to time, so each size writes as many puzzles in all.
    runs = 3 * COUNTS[-1] // count
    seconds["export"] = mean(
        worked(lambda: exporting.export(Stored.objects.all(), "json")) for _ in range(runs)
    )
    return seconds, lengths


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ["SKYSCRAPERS_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "skyscrapers_site.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        (few, _), (many, lengths) = map(measure, COUNTS)

    print(f"| Step | {COUNTS[0]:,} puzzles, s | {COUNTS[1]:,} puzzles, s | Growth |")
    print("|---|---|---|---|")
    growth = {step: many[step] / few[step] * COUNTS[0] / COUNTS[1] for step in few}
    for step in few:
        print(f"| {step} | {few[step]:.2f} | {many[step]:.2f} | {growth[step]:.2f} |")
    held = max(lengths) / (many["preview"] + many["store"])
    print(
        f"\n{len(lengths):,} transactions: median {median(lengths) * 1000:.0f} ms, "
        f"longest {max(lengths) * 1000:.0f} ms, which is {held:.2%} of the import."
    )
    return int(max(growth.values()) > MOST_GROWTH or held > MOST_HELD)


if __name__ == "__main__":
    sys.exit(main())
