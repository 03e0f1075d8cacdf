from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from puzzles import formats
from puzzles.curating import exposure, importing
from puzzles.formats.values import name as as_name
from puzzles.management.inputs import contents, require_database
from puzzles.models import Finding

Verdict = Finding.Verdict
_AT_ONCE = 50


class Command(BaseCommand):
    help = "Give a verdict on each puzzle in the files, and add the new ones to the library."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a file, or - for stdin")
        parser.add_argument("--format", choices=formats.FORMATS, help="default: detect it")
        parser.add_argument("--dry-run", action="store_true", help="store nothing")
        parser.add_argument(
            "--publish", action="store_true", help="publish the new puzzles that are proved unique"
        )

    def handle(self, *args: Any, files: list[str], dry_run: bool, **options: Any) -> None:
        require_database()
        seen: dict[str, str] = {}
        verdicts, refused = Counter[str](), 0
        near_copies = exposure.NearCopies()
        for path in files:
            name = as_name(path, limit=len(path))
            try:
                findings = importing.read(contents(path), options["format"], seen, name)
            except formats.FormatError as error:
                self.stderr.write(f"{name}: {error}")
                refused += 1
                continue
            note = f"Imported from {Path(name).name} by command."
            destination = importing.Destination(note, publish=options["publish"])
            for start in range(0, len(findings), _AT_ONCE):
                batch = findings[start : start + _AT_ONCE]
                for finding in batch:
                    importing.check(finding)
                if not dry_run:
                    importing.store_all(batch, destination)
                for finding in batch:
                    self._report(name, finding)
                    if original := near_copies.original_of(finding):
                        self.stderr.write(f"{name}:{finding.line}: {original.warning}")
                    verdicts[finding.verdict] += 1

        counts = (f"{v.label.lower()}: {verdicts[v]}" for v in Verdict if verdicts[v])
        new = verdicts.total() - verdicts[Verdict.DUPLICATE] - verdicts[Verdict.UNREADABLE]
        outcome = f"Would add {new}, but this is a dry run" if dry_run else f"Added {new}"
        self.stdout.write(f"{outcome} ({'; '.join(counts) or 'nothing was read'}).")
        if refused or verdicts[Verdict.UNREADABLE]:
            unread = verdicts[Verdict.UNREADABLE]
            raise CommandError(f"Not everything was read (files: {refused}; puzzles: {unread}).")

    def _report(self, name: str, finding: Finding) -> None:
        entry = importing.entry_of(finding) if finding.text else None
        title = f" “{entry.title}”:" if entry and entry.title else ""
        verdict = Verdict(finding.verdict).label
        self.stdout.write(f"{name}:{finding.line}:{title} {verdict}. {finding.detail}")
        if entry and finding.verdict == Verdict.SEVERAL:
            grids = (formats.to_rows(entry.puzzle.rules, grid) for grid in finding.solutions)
            for rows in zip(*grids, strict=True):
                self.stdout.write("".join(f"    {_row_text(row)}" for row in rows))


def _row_text(row: list[int]) -> str:
    return " ".join("P" if cell == formats.PARK else str(cell) for cell in row)
