"""Every change to a library puzzle, with its rules and its line in the log."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import TypeVar

from django.contrib.admin.models import DELETION, LogEntry
from django.db import IntegrityError, connection, transaction
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from puzzles.engine import puzzle as engine
from puzzles.engine.ladder import Rating
from puzzles.engine.symmetry import fingerprint
from puzzles.library import dailies
from puzzles.models import Change, Daily, Puzzle, labels
from puzzles.models.puzzle import LIBRARY, digits
from puzzles.workers.analysis import Analysis

T = TypeVar("T")
LONGEST_REST = 0.5  # seconds
Status = Puzzle.Status
SolutionColumns = dict[str, object]
"""The columns that are computed from a grid: its solution and its rating."""


@dataclass(frozen=True, slots=True)
class Credits:
    title: str = ""
    author: str = ""
    source: str = ""


class DuplicateError(ValueError):
    def __init__(self, twin: Puzzle) -> None:
        message = _("The library has this puzzle already, perhaps turned or mirrored: {name}.")
        super().__init__(message.format(name=name_of(twin)))
        self.twin = twin


class ChangedMeanwhileError(ValueError):
    def __init__(self) -> None:
        super().__init__(_("Not saved: somebody else saved this at the same moment. Save again."))


def name_of(puzzle: Puzzle) -> str:
    return _("{title} (no. {number})").format(title=puzzle, number=puzzle.pk)


def solution_columns(found: Analysis) -> SolutionColumns:
    if found.rating is None:
        return {"solution": "", **Puzzle.rating_fields(Rating(None, 0, ()))}
    return {"solution": digits(found.solutions[0]), **Puzzle.rating_fields(found.rating)}


def twin_of(value: engine.Puzzle) -> Puzzle | None:
    """The library's copy of a puzzle, in any orientation."""
    return Puzzle.objects.in_library().filter(fingerprint=fingerprint(value)).first()


def log(puzzle: Puzzle, user_id: int | None, note: str) -> None:
    Change.objects.create(puzzle=puzzle, user_id=user_id, note=note)


def paced_batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """Yields batches to write in one transaction each, and rests between them."""
    took = 0.0
    for start in range(0, len(items), size):
        if took:
            rest_after(took)
        began = time.monotonic()
        yield items[start : start + size]
        took = time.monotonic() - began


def rest_after(took: float) -> None:
    """Sleep for twice as long as a transaction took, or 30 times if anybody else writes meanwhile.

    SQLite has one lock for all writers and no queue for it, so a long run of transactions would
    keep players' moves waiting.
    """
    version = _others_commits()
    time.sleep(2 * took)
    if _others_commits() != version:
        time.sleep(min(28 * took, LONGEST_REST))


def _others_commits() -> int:
    """A number that changes when another connection commits to SQLite."""
    if connection.vendor != "sqlite":
        return 0
    with connection.cursor() as cursor:
        return int(cursor.execute("PRAGMA data_version").fetchone()[0])


def add(
    value: engine.Puzzle,
    facts: SolutionColumns,
    credits_: Credits,
    *,
    origin: Puzzle.Origin,
    status: str = Status.DRAFT,
    user_id: int | None,
    note: str,
) -> Puzzle:
    """Put a puzzle in the library, or raise `DuplicateError`. An unproved one becomes a draft."""
    if status == Status.PUBLISHED and not facts["solution"]:
        status = Status.DRAFT
    grid = Puzzle.grid_fields(value)
    columns = {**facts, **asdict(credits_), "origin": origin, "status": status}
    try:
        with transaction.atomic():
            alike = Puzzle.objects.select_for_update().filter(fingerprint=grid["fingerprint"])
            puzzle = Puzzle(**grid)
            for other in alike:
                if other.status in LIBRARY:
                    raise DuplicateError(other)
                if other.value == value:  # reuse the row outside the library, to keep its games
                    puzzle = other
                    puzzle.handed_out = other.status == Status.UNLISTED
                elif other.status == Status.STOCK:  # a copy of a library puzzle is never dealt
                    alike.filter(pk=other.pk).update(status=Status.UNLISTED)
            _write(puzzle, columns)
            log(puzzle, user_id, note)
    except IntegrityError:  # somebody added it at the same moment
        if twin := twin_of(value):
            raise DuplicateError(twin) from None
        raise
    return puzzle


@transaction.atomic
def set_credits(puzzle: Puzzle, credits_: Credits, user_id: int | None) -> None:
    for field, new in asdict(credits_).items():
        if (old := getattr(puzzle, field)) != new:
            setattr(puzzle, field, new)
            puzzle.save(update_fields=[field])
            label = {"title": _("title"), "author": _("author"), "source": _("source")}[field]
            note = _("{field} changed from “{old}” to “{new}”.")
            log(puzzle, user_id, note.format(field=capfirst(label), old=old, new=new))


@transaction.atomic
def edit(
    original: Puzzle,
    value: engine.Puzzle,
    facts: SolutionColumns,
    credits_: Credits,
    user_id: int | None,
) -> Puzzle:
    """Change a grid. The result is another row, a draft, if the original is frozen."""
    # Analysing the new grid took a while, during which the original may have been changed.
    columns = ("variant", "rules", "clues", "givens", *asdict(credits_))
    as_read = {column: getattr(original, column) for column in columns}
    puzzle = Puzzle.objects.select_for_update().filter(pk=original.pk, **as_read).first()
    if puzzle is None:
        raise ChangedMeanwhileError
    origin = Puzzle.Origin.EDITED
    if puzzle.is_frozen:
        note = _("Copied from {name}.").format(name=name_of(puzzle))
        copy = add(value, facts, credits_, origin=origin, user_id=user_id, note=note)
        log(puzzle, user_id, _("Copied to {name}.").format(name=name_of(copy)))
        return copy

    if (twin := twin_of(value)) and twin != puzzle:
        raise DuplicateError(twin)
    note = _("Grid changed: {changes}.").format(changes=describe_differences(puzzle.value, value))
    if puzzle.status == Status.PUBLISHED and not facts["solution"]:
        puzzle.status = Status.DRAFT
        note += " " + _("It is a draft again, since it is not proved unique.")
    set_credits(puzzle, credits_, user_id)
    grid = Puzzle.grid_fields(value)
    if Puzzle.objects.filter(**grid).exclude(pk=puzzle.pk).exists():
        return _merge_into_existing(puzzle, value, facts, user_id, note)
    _write(puzzle, grid | facts)
    log(puzzle, user_id, note)
    return puzzle


def _merge_into_existing(
    puzzle: Puzzle, value: engine.Puzzle, facts: SolutionColumns, user_id: int | None, note: str
) -> Puzzle:
    """The new grid already has a row outside the library, perhaps with games.

    That row takes over the credits, collections and log of the edited one, which is deleted.
    """
    # Otherwise `add` would refuse a new grid that is a rotation or mirror of the old one.
    Puzzle.objects.filter(pk=puzzle.pk).update(fingerprint="")
    credits_ = Credits(puzzle.title, puzzle.author, puzzle.source)
    origin, status = Puzzle.Origin(puzzle.origin), puzzle.status
    survivor = add(value, facts, credits_, origin=origin, status=status, user_id=user_id, note=note)
    puzzle.placements.update(puzzle=survivor)
    puzzle.changes.update(puzzle=survivor)
    puzzle.delete()
    return survivor


def _write(puzzle: Puzzle, columns: dict[str, object]) -> None:
    for column, value in columns.items():
        setattr(puzzle, column, value)
    puzzle.save()


def describe_differences(old: engine.Puzzle, new: engine.Puzzle) -> str:
    found, shapes = [], {"old": labels.shape_of(old.rules), "new": labels.shape_of(new.rules)}
    if shapes["old"] != shapes["new"]:
        found.append(_("from {old} to {new}").format(**shapes))
    if old.size == new.size:
        if old.regions and new.regions and old.regions != new.regions:
            found.append(_("other regions"))
        found += [
            _("{place} from {old} to {new}").format(place=place, old=before, new=after)
            for (place, before), after in zip(
                _contents(old).items(), _contents(new).values(), strict=True
            )
            if before != after
        ]
    return "; ".join(found)


def _contents(value: engine.Puzzle) -> dict[str, int | str]:
    """What each slot and cell holds, by its name."""
    places, tallest = value.geometry, value.rules.tallest
    clues = {places.clue_name(slot): clue or _("blank") for slot, clue in enumerate(value.clues)}
    return clues | {
        places.cell_name(cell): _("a park") if given > tallest else given or _("blank")
        for cell, given in enumerate(value.givens)
    }


def set_status(
    ids: Sequence[int], status: Puzzle.Status, user_id: int | None
) -> tuple[int, Counter[str]]:
    """How many puzzles changed, and how many were refused for each reason."""
    note = {
        Status.DRAFT: _("Made a draft."),
        Status.PUBLISHED: _("Published."),
        Status.RETIRED: _("Retired."),
    }[status]
    changed, refused = 0, Counter[str]()
    for batch in paced_batches(ids, 100):
        with transaction.atomic():
            rows = Puzzle.objects.filter(pk__in=batch).exclude(status__in=[status, Status.STOCK])
            puzzles = list(rows.select_for_update())
            coming = Daily.objects.filter(puzzle__in=batch, day__gte=dailies.today())
            scheduled = set(coming.values_list("puzzle", flat=True))
            done = []
            for puzzle in puzzles:
                if reason := _why_status_refused(puzzle, status, puzzle.pk in scheduled):
                    refused[reason] += 1
                    continue
                if puzzle.status == Status.UNLISTED:
                    # Written now, so that a turned copy later in this batch is refused.
                    rows.filter(pk=puzzle.pk).update(status=status, handed_out=True)
                done.append(puzzle.pk)
            rows.filter(pk__in=done).update(status=status)
            Change.objects.bulk_create(
                Change(puzzle_id=pk, user_id=user_id, note=note) for pk in done
            )
        changed += len(done)
    return changed, refused


def delete(ids: Sequence[int], user_id: int) -> int:
    """Delete the puzzles that nobody has played or scheduled, and return how many.

    A puzzle's own log is deleted with it, so the deletion is recorded in the admin's log.
    """
    deleted = 0
    for batch in paced_batches(ids, 25):
        with transaction.atomic():
            rows = Puzzle.objects.filter(pk__in=batch).select_for_update()
            unplayed = [puzzle for puzzle in rows if not puzzle.is_frozen]
            to_delete = Puzzle.objects.filter(pk__in=[puzzle.pk for puzzle in unplayed])
            LogEntry.objects.log_actions(user_id, to_delete, DELETION)
            to_delete.delete()
        deleted += len(unplayed)
    return deleted


def _why_status_refused(puzzle: Puzzle, status: Puzzle.Status, scheduled: bool) -> str | None:
    if status == Status.PUBLISHED and not puzzle.solution:
        return _("Only a puzzle proved to have one solution can be published.")
    if status == Status.RETIRED and scheduled:
        return _("A puzzle that is a daily, today or later, must leave the calendar first.")
    if puzzle.status == Status.UNLISTED and twin_of(puzzle.value):
        return _("The library has the same puzzle already, turned or mirrored.")
    return None
