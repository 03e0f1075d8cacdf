"""From a file to the library in three steps: read, check, store. Only the last one writes.

The command keeps its findings in memory, and the admin keeps them with a job.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from puzzles import formats
from puzzles.curating import changes, collections
from puzzles.engine import puzzle as engine
from puzzles.engine.rules import faults
from puzzles.engine.symmetry import fingerprint
from puzzles.formats import native
from puzzles.models import Collection, Finding, Puzzle, labels
from puzzles.workers.analysis import Analysis, analyse

Verdict = Finding.Verdict
Analyser = Callable[[engine.Puzzle], Analysis]
STORED_AT_ONCE = 1  # in one transaction, for which a move on SQLite may have to wait
_CELLS_NAMED = 6


@dataclass(frozen=True, slots=True)
class Destination:
    """What becomes of the puzzles, and what their log says."""

    note: str
    user_id: int | None = None
    publish: bool = False  # else each takes the status that its file gives, or is a draft
    collection: Collection | None = None
    origin: Puzzle.Origin = Puzzle.Origin.IMPORTED


def read(
    data: str | bytes, format_name: str | None, seen: dict[str, str] | None = None, name: str = ""
) -> list[Finding]:
    """A finding for each part of a file, or a `FormatError` for the file as a whole.

    Only the unreadable and the repeated have a verdict yet. Pass one `seen` for several files.
    """
    seen = {} if seen is None else seen
    findings = []
    for number, entry in enumerate(formats.read_all(data, format_name), 1):
        finding = Finding(number=number, line=entry.line)
        findings.append(finding)
        if isinstance(entry, formats.Unreadable):
            finding.verdict, finding.detail = Verdict.UNREADABLE, entry.cause
            continue
        finding.text = native.write(entry)
        if (mark := fingerprint(entry.puzzle)) in seen:
            message = _("The same as {earlier}, perhaps turned or mirrored.")
            finding.verdict, finding.detail = Verdict.DUPLICATE, message.format(earlier=seen[mark])
        else:
            pattern = _("puzzle {number} of {file}") if name else _("puzzle {number}")
            seen[mark] = pattern.format(number=number, file=name)
    return findings


def entry_of(finding: Finding) -> formats.Entry:
    return native.read(finding.text)


def check(finding: Finding, analyser: Analyser = analyse) -> None:
    """Give a finding its verdict, if it has none."""
    if finding.verdict:
        return
    value = entry_of(finding).puzzle
    if twin := changes.twin_of(value):
        _mark_duplicate(finding, twin)
    else:
        judge(finding, value, analyser(value))


def judge(finding: Finding, value: engine.Puzzle, found: Analysis) -> None:
    finding.verdict, finding.detail = verdict_on(value, found)
    finding.solutions, finding.rating = found.solutions, changes.solution_columns(found)


def verdict_on(value: engine.Puzzle, found: Analysis) -> tuple[Finding.Verdict, str]:
    if found.rating and found.rating.level:
        level = labels.LEVELS[found.rating.level]
        detail = _("{level}, effort {effort}.").format(level=level, effort=found.rating.effort)
        return Verdict.UNIQUE, detail
    if found.rating:
        return Verdict.PAST, _("It has one solution, but the techniques do not reach it.")
    if found.count is None:
        return Verdict.UNDECIDED, _("The search used up its budget before it could tell.")
    if found.count:
        cells = differences(*found.solutions)
        names = "; ".join(map(value.geometry.cell_name, cells[:_CELLS_NAMED]))
        detail = _("Two of them differ in {count} cells: {cells}.").format(
            count=len(cells), cells=names if len(cells) <= _CELLS_NAMED else f"{names}; …"
        )
        return Verdict.SEVERAL, detail.replace("….", "…")
    if broken := faults(value, value.givens):
        return Verdict.NONE, f"{capfirst(broken[0].text)}."
    return Verdict.NONE, _("No grid meets all of its clues and givens.")


def differences(first: engine.Grid, second: engine.Grid) -> list[int]:
    return [cell for cell, height in enumerate(first) if height != second[cell]]


def store_all(findings: Sequence[Finding], destination: Destination) -> None:
    for batch in changes.paced_batches(findings, STORED_AT_ONCE):
        with transaction.atomic():
            for finding in batch:
                store(finding, destination)


def store(finding: Finding, destination: Destination) -> None:
    """Add a checked puzzle, unless the library has it. Either way it joins its collections."""
    if finding.verdict == Verdict.UNREADABLE:
        return
    entry, user_id = entry_of(finding), destination.user_id
    if finding.verdict == Verdict.DUPLICATE:
        finding.puzzle = changes.twin_of(entry.puzzle)
    else:
        _add(finding, entry, destination)
    if finding.puzzle is None:  # its twin was changed or deleted after the preview
        finding.detail = _("Its twin has left the library since. Import it again to add it.")
        return
    for membership in entry.collections:
        collection = collections.described_by(membership)
        collections.place(collection, finding.puzzle, user_id, membership.position)
    if destination.collection:
        collections.place(destination.collection, finding.puzzle, user_id)


def _add(finding: Finding, entry: formats.Entry, destination: Destination) -> None:
    status = entry.status or Puzzle.Status.DRAFT
    if destination.publish and status == Puzzle.Status.DRAFT:
        status = Puzzle.Status.PUBLISHED
    try:
        finding.puzzle = changes.add(
            entry.puzzle,
            finding.rating,
            changes.Credits(entry.title, entry.author, entry.source),
            origin=destination.origin,
            status=status,
            user_id=destination.user_id,
            note=destination.note,
        )
        finding.added = True
    except changes.DuplicateError as error:
        _mark_duplicate(finding, error.twin)


def _mark_duplicate(finding: Finding, twin: Puzzle) -> None:
    if twin.value == entry_of(finding).puzzle:
        message = _("Already in the library as {name}.")
    else:
        message = _("Already in the library, turned or mirrored, as {name}.")
    finding.verdict, finding.puzzle = Verdict.DUPLICATE, twin
    finding.detail = message.format(name=changes.name_of(twin))
