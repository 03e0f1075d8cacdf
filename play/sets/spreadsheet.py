"""A set's results as a spreadsheet, with a row for each player."""

import csv
import io
from collections.abc import Iterator
from itertools import chain

from play.sets.grid import Grid, Row
from play.web.spreadsheets import BYTE_ORDER_MARK, as_text

_AT_ONCE = 500  # older SQLite takes 999 values at most


def as_csv(grid: Grid) -> str:
    text = io.StringIO()
    text.write(BYTE_ORDER_MARK)
    columns = list(_columns(grid))
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    players = list(grid.players())
    runs = (grid.rows(players[n : n + _AT_ONCE], n + 1) for n in range(0, len(players), _AT_ONCE))
    writer.writerows(map(_values, chain.from_iterable(runs)))
    return text.getvalue()


def _columns(grid: Grid) -> Iterator[str]:
    contest = grid.set.is_contest
    yield from ["place", "name"] if contest else ["name"]
    if grid.manages and grid.set.group:
        yield "real_name"
    yield from ["solved", "points", "bonus", "seconds"] if contest else ["solved"]
    for number in range(1, len(grid.places) + 1):
        yield from (f"outcome_{number}", f"seconds_{number}")
        if not contest:
            yield f"hints_{number}"


def _values(row: Row) -> dict[str, object]:
    values: dict[str, object] = {
        "place": row.place,
        "name": as_text(row.person.name),
        "real_name": as_text(row.real_name),
        "solved": 0,
    }
    if entry := row.entry:
        values |= {"solved": entry.solved, "points": entry.points, "bonus": entry.bonus}
        values["seconds"] = f"{entry.time / 1000:.1f}"
    for number, result in enumerate(row.results, 1):
        values[f"outcome_{number}"] = result.outcome if result else "not_started"
        if result and result.time is not None:
            values[f"seconds_{number}"] = f"{result.time / 1000:.3f}"
            values[f"hints_{number}"] = result.hints
    return values
