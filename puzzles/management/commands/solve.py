import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError

from puzzles import formats
from puzzles.engine import Puzzle, Step, count_solutions, explain, grade, solving_path
from puzzles.management.inputs import contents
from puzzles.management.standalone import StandaloneCommand

Report = dict[str, Any]
"""What is said of one puzzle: its line of JSON, which the plain output words."""

_NOT_UNIQUE = {
    0: "No solution.",
    2: "Several solutions.",
    None: "Undecided: the search ran out of its budget.",
}


class Command(StandaloneCommand):
    help = "Count each puzzle's solutions, and solve and grade it. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="a file, or - for stdin (default)")
        parser.add_argument("--format", choices=formats.FORMATS, help="default: detect it")
        parser.add_argument("--steps", action="store_true", help="explain every step")
        parser.add_argument("--json", action="store_true", help="one object a line")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["file"] == "-" and sys.stdin.isatty():
            self.stderr.write("Paste puzzles, then press Ctrl-D.", style_func=str)
        try:
            entries = formats.read_all(contents(options["file"]), options["format"])
        except formats.FormatError as error:
            if options["json"]:
                self.emit(_json({"error": str(error)}))
            raise CommandError(error) from error

        unread = []
        for number, entry in enumerate(entries, 1):
            report: Report
            if isinstance(entry, formats.Unreadable):
                unread.append(entry)
                report = {"error": entry.cause, "line": entry.line}
            else:
                with self.progress(f"Puzzle {number:,} of {len(entries):,}"):
                    report = _solve(entry.puzzle, options["steps"])
            if options["json"]:
                self.emit(_json(report))
            elif len(entries) > 1:
                heading = "\n" * (number > 1) + f"Puzzle {number}, line {entry.line}"
                self.emit("\n".join([heading, *_lines(report)]))
            elif not unread:
                self.emit("\n".join(_lines(report)))

        if unread and len(entries) == 1:
            raise CommandError(unread[0].cause)
        if unread:
            raise CommandError(
                f"{len(unread)} of {len(entries)} puzzles could not be read. "
                f"The first is at line {unread[0].line}: {unread[0].cause}"
            )


def _solve(puzzle: Puzzle, with_steps: bool) -> Report:
    found, rating = count_solutions(puzzle), grade(puzzle)
    unique = found.count == 1
    report: Report = {
        "solutions": found.count,
        "solution": formats.to_rows(puzzle.rules, found.solutions[0]) if unique else None,
        "level": rating.level,
        "effort": rating.effort if rating.level else None,
    }
    if with_steps:
        steps = solving_path(puzzle) if found.count != 0 else []
        report["steps"] = [_described(puzzle, step) for step in steps]
    return report


def _described(puzzle: Puzzle, step: Step) -> Report:
    def triples(candidates: tuple[tuple[int, int], ...]) -> list[list[int]]:
        n, park = puzzle.size, puzzle.rules.park
        return [
            [cell // n + 1, cell % n + 1, formats.PARK if symbol == park else symbol]
            for cell, symbol in candidates
        ]

    return {
        "technique": step.technique,
        "text": explain(puzzle, step),
        "placements": triples(step.placements),
        "removals": triples(step.removals),
    }


def _json(report: Report) -> str:
    return json.dumps(report, separators=(",", ":"))


def _lines(report: Report) -> Iterator[str]:
    if "error" in report:
        yield f"Cannot be read. {report['error']}"
        return
    for number, step in enumerate(report.get("steps", ()), 1):
        yield f"{number}. {step['technique'].title}: {step['text']}"
    if report["solutions"] != 1:
        yield _NOT_UNIQUE[report["solutions"]]
        return
    if report["level"]:
        yield f"One solution. Level {report['level']}, effort {report['effort']}."
    else:
        yield "One solution. No level: the technique ladder does not finish it."
    for row in report["solution"]:
        yield " ".join("P" if cell == formats.PARK else str(cell) for cell in row)
