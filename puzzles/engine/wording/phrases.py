"""The names and lists that sentences are filled with, and the sentences that end a step."""

from collections.abc import Callable, Iterable, Sequence

from puzzles.engine.geometry import Cell
from puzzles.engine.i18n import gettext as _
from puzzles.engine.i18n import ngettext
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Step


def all_of(items: Iterable[object]) -> str:
    return _listed(_("{others} and {last}"), items)


def one_of(items: Iterable[object]) -> str:
    return _listed(_("{others} or {last}"), items)


def _listed(pattern: str, items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return pattern.format(others=", ".join(others), last=last) if others else last


def order_name(heights: Iterable[int]) -> str:
    return "-".join(map(str, heights))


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
        return [_("So {cell} is {height}.").format(cell=name, height=height)]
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
                "So in particular, {cells} cannot be {heights}.",
                "So in particular, the cells in {cells} cannot be {heights}.",
                len(group),
            )
        else:
            text = ngettext(
                "So {cells} cannot be {heights}.",
                "So the cells in {cells} cannot be {heights}.",
                len(group),
            )
        sentences.append(text.format(heights=one_of(heights), cells=cells_name(puzzle, group)))
    return sentences
