"""The names and lists that sentences are filled with, and the sentences that end a step."""

from collections.abc import Callable, Iterable, Sequence

from puzzles.engine.geometry import Cell, House, Slot
from puzzles.engine.i18n import comma, ngettext
from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Step


def all_of(items: Iterable[object]) -> str:
    return _listed(_("{others} and {last}"), items)


def one_of(items: Iterable[object]) -> str:
    return _listed(_("{others} or {last}"), items)


def _listed(pattern: str, items: Iterable[object]) -> str:
    *others, last = map(str, items)
    if len(others) > 1 and "," in last:  # such as cells, whose names have commas of their own
        return pattern.format(others="; ".join(others) + ";", last=last)
    return pattern.format(others=comma().join(others), last=last) if others else last


def symbol_name(puzzle: Puzzle, symbol: int) -> str:
    """As in "its 3" and "its park"."""
    return _("park") if symbol == puzzle.rules.park else str(symbol)


def value_name(puzzle: Puzzle, symbol: int) -> str:
    """As in "it is 3" and "it is a park"."""
    return _("a park") if symbol == puzzle.rules.park else str(symbol)


def value_names(puzzle: Puzzle, symbols: Iterable[int]) -> list[str]:
    return [value_name(puzzle, symbol) for symbol in symbols]


def order_name(puzzle: Puzzle, symbols: Iterable[int]) -> str:
    return "-".join(symbol_name(puzzle, symbol) for symbol in symbols)


def house_kinds(houses: Iterable[House]) -> str:
    """Such as "row, column or diagonal"."""
    names = {
        "row": _("row"),
        "column": _("column"),
        "box": _("box"),
        "region": _("region"),
        "diagonal": _("diagonal"),
    }
    return one_of(dict.fromkeys(names[house.kind] for house in houses))


def tally(puzzle: Puzzle, slot: Slot, seen: Sequence[int]) -> str:
    """What the clue makes of these heights, beside what it asks for."""
    kind, wanted = puzzle.rules.clue_kind, puzzle.clues[slot]
    read = kind.readings(seen)
    return kind.tally(is_met=wanted in read).format(*read, wanted=wanted)


def cells_name(
    puzzle: Puzzle, cells: Sequence[Cell], join: Callable[[Iterable[object]], str] = all_of
) -> str:
    """Such as "row 2, columns 1 and 3"."""
    rows = sorted({cell // puzzle.size + 1 for cell in cells})
    columns = sorted({cell % puzzle.size + 1 for cell in cells})
    if len(cells) > 1 and len(rows) == 1:
        return _("row {row}, columns {columns}").format(row=rows[0], columns=join(columns))
    if len(cells) > 1 and len(columns) == 1:
        return _("column {column}, rows {rows}").format(column=columns[0], rows=join(rows))
    return join(map(puzzle.geometry.cell_name, cells))


def conclusion(puzzle: Puzzle, step: Step) -> list[str]:
    """What a step places, or a sentence for each group of cells that lose the same heights."""
    if step.placements:
        cell, height = step.placements[0]
        name = puzzle.geometry.cell_name(cell)
        return [_("So {cell} is {height}.").format(cell=name, height=value_name(puzzle, height))]
    groups: dict[tuple[tuple[int, ...], int], list[Cell]] = {}
    cells = sorted({cell for cell, _height in step.removals})
    one_column = len({cell % puzzle.size for cell in cells}) == 1
    for cell in cells:
        heights = tuple(h for c, h in step.removals if c == cell)
        groups.setdefault((heights, 0 if one_column else cell // puzzle.size), []).append(cell)
    sentences: list[str] = []
    for (heights, _row), group in groups.items():
        if sentences:
            text = ngettext(
                "Also, {cells} cannot be {heights}.",
                "Also, the cells in {cells} cannot be {heights}.",
                len(group),
            )
        elif step.trimmed:
            text = ngettext(
                "So for a start, {cells} cannot be {heights}.",
                "So for a start, the cells in {cells} cannot be {heights}.",
                len(group),
            )
        else:
            text = ngettext(
                "So {cells} cannot be {heights}.",
                "So the cells in {cells} cannot be {heights}.",
                len(group),
            )
        lost = one_of(value_names(puzzle, heights))
        sentences.append(text.format(heights=lost, cells=cells_name(puzzle, group)))
    return sentences
