"""The reasons for the techniques that only two parks, diagonals or regions have."""

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Step
from puzzles.engine.wording.phrases import (
    all_of,
    cells_name,
    house_kinds,
    one_of,
    symbol_name,
    value_name,
)


def both_parks(puzzle: Puzzle, step: Step) -> list[str]:
    if step.placements:
        text = _("{house} needs two parks, and they fit only in {cells}.")
    else:
        text = _("{house} already has both its parks.")
    return [text.format(house=step.houses[0].name, cells=cells_name(puzzle, step.cells))]


def crossfire(puzzle: Puzzle, step: Step) -> list[str]:
    shape, places = puzzle.geometry, cells_name(puzzle, step.cells, one_of)
    text = _("{house} must have its {height} in {cells}.")
    height = symbol_name(puzzle, step.heights[0])
    sentences = [text.format(house=step.houses[0].name, height=height, cells=places)]
    for cell, _height in step.removals:
        shared = (h for h in shape.houses if cell in h.cells and set(h.cells) & set(step.cells))
        text = _("Each of those places shares a {houses} with {cell}.")
        sentences.append(text.format(houses=house_kinds(shared), cell=shape.cell_name(cell)))
    return sentences


def leftovers(puzzle: Puzzle, step: Step) -> list[str]:
    half, count = len(step.cells) // 2, len(step.houses)
    source, target = step.cells[:half], step.cells[half:]
    in_lines = any(source[0] in line.cells for line in step.houses)
    inside, outside = (source, target) if in_lines else (target, source)
    if step.houses[0].kind == "row":
        first = _("Rows {lines} hold the same as the {count} regions that lie mostly in them.")
    else:
        first = _("Columns {lines} hold the same as the {count} regions that lie mostly in them.")
    texts = (
        first,
        _("Those regions stick out at {outside}."),
        _("They leave a gap at {inside}."),
        _("What sticks out must be the same as what fills the gap."),
        _("Nothing in the gap can be {height}.")
        if in_lines
        else _("Nothing that sticks out can be {height}."),
    )
    return [
        text.format(
            lines=all_of(line.number for line in step.houses),
            count=count,
            inside=cells_name(puzzle, inside),
            outside=cells_name(puzzle, outside),
            height=value_name(puzzle, step.heights[0]),
        )
        for text in texts
    ]
