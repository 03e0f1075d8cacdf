"""From the library to files that can be read again, and to paper."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from django.db.models import QuerySet

from puzzles import formats, labels
from puzzles.formats import Entry, Membership
from puzzles.models import Audience, Collection, Placement, Puzzle
from puzzles.models.puzzle import LIBRARY
from puzzles.printing import Sheet

_BETWEEN = 8  # more bytes than any format puts around a puzzle


@dataclass(frozen=True, slots=True)
class Export:
    files: list[str] = field(default_factory=list)  # each within the limits of an import
    written: list[Puzzle] = field(default_factory=list)
    left_out: list[tuple[Puzzle, str]] = field(default_factory=list)  # with the cause


def export(puzzles: QuerySet[Puzzle], format_name: str) -> Export:
    result = Export()
    batch: list[Entry] = []
    size = 0
    for puzzle, entry in _entries(puzzles.exclude(status=Puzzle.Status.STOCK)):
        try:
            length = len(formats.write(entry, format_name).encode()) + _BETWEEN
        except formats.FormatError as error:
            result.left_out.append((puzzle, str(error)))
            continue
        if len(batch) == formats.MAX_PUZZLES or size + length > formats.MAX_BYTES:
            result.files.append(formats.write_all(batch, format_name))
            batch, size = [], 0
        batch.append(entry)
        size += length
        result.written.append(puzzle)
    result.files.append(formats.write_all(batch, format_name))
    return result


def numbered(name: str, files: list[str]) -> list[tuple[str, str]]:
    """Each file with its name: `name` for one alone, else with numbers that sort in order."""
    if len(files) == 1:
        return [(name, files[0])]
    path, width = PurePath(name), len(str(len(files)))
    return [(f"{path.stem}-{n:0{width}}{path.suffix}", text) for n, text in enumerate(files, 1)]


def _entries(puzzles: Iterable[Puzzle]) -> Iterator[tuple[Puzzle, Entry]]:
    memberships, described = _memberships(), set[str]()
    for puzzle in puzzles:
        # A description may be long, so only a collection's first puzzle carries it.
        own = tuple(
            replace(membership, description="") if membership.title in described else membership
            for membership in memberships[puzzle.pk]
        )
        described.update(membership.title for membership in own)
        status = puzzle.status if puzzle.status in LIBRARY else ""
        entry = Entry(puzzle.value, puzzle.title, puzzle.author, own, 1, puzzle.source, status)
        yield puzzle, entry


def _memberships() -> defaultdict[int, list[Membership]]:
    collections = {
        collection.pk: Membership(
            collection.title,
            collection.description,
            audience="" if collection.audience == Audience.EVERYONE else collection.audience,
            group=collection.group.name if collection.group else "",
        )
        for collection in Collection.objects.select_related("group")
    }
    ranks, found = Counter[int](), defaultdict(list)
    placements = Placement.objects.filter(collection__in=collections)
    for collection, puzzle in placements.values_list("collection", "puzzle"):
        ranks[collection] += 1
        found[puzzle].append(replace(collections[collection], position=ranks[collection]))
    return found


def in_order(collection: Collection, puzzles: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
    placed = puzzles.filter(placements__collection=collection)
    return placed.order_by("placements__position", "placements__pk")


def numbers_in(collection: Collection) -> dict[int, int]:
    """The number under which players see each puzzle of a collection, by the puzzle's id."""
    published = in_order(collection, Puzzle.objects.filter(status=Puzzle.Status.PUBLISHED))
    return {pk: number for number, pk in enumerate(published.values_list("pk", flat=True), 1)}


def sheet_of(puzzle: Puzzle, url: str, number: int | None = None) -> Sheet:
    """The puzzle ready to print, without its answer."""
    level = labels.LEVELS.get(puzzle.level, labels.PAST_THE_LADDER) if puzzle.solution else ""
    return Sheet(puzzle.value, puzzle.title, puzzle.author, str(level), url, number=number)
