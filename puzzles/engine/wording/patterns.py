"""The reasons for the techniques that suppose nothing, and need only a sentence or two."""

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Step, Technique
from puzzles.engine.wording.phrases import all_of, cells_name, conclusion
from puzzles.engine.wording.screens import Picture, Screen


def clue_of_1(puzzle: Puzzle, step: Step) -> list[str]:
    text = _(
        "{clue} is 1: the nearest building must hide all the others, and only the tallest can."
    )
    return [text.format(clue=puzzle.geometry.clue_name(step.slots[0]))]


def clue_of_n(puzzle: Puzzle, step: Step) -> list[str]:
    text = _(
        "{clue} is {n}: every building must be seen, so each is taller than the one before. "
        "They rise from 1 to {n}, starting beside the clue."
    )
    return [text.format(clue=puzzle.geometry.clue_name(step.slots[0]), n=puzzle.size)]


def facing_clues(puzzle: Puzzle, step: Step) -> list[str]:
    near, far = step.slots
    texts = (
        _("The clues of {line} are {wants} and {other}, which add up to one more than {n}."),
        _("Only the {n} is seen from both ends and counted twice, so every building is seen."),
        _("The heights must climb from each end to the {n}."),
        _(
            "The clue of {wants} therefore sees its nearest {wants} cells, and the last of those "
            "is the {n}."
        ),
    )
    line, wants, other = puzzle.geometry.line(near).name, puzzle.clues[near], puzzle.clues[far]
    return [text.format(line=line, wants=wants, other=other, n=puzzle.size) for text in texts]


def naked_single(puzzle: Puzzle, step: Step) -> list[str]:
    cell, height = step.placements[0]
    if step.houses:
        text = _("There is one blank left in {house}, and only the {height} is missing.")
        return [text.format(house=step.houses[0].name, height=height)]
    if step.uses_notes:
        text = _("Every height but {height} has been ruled out of {cell}.")
    elif puzzle.box:
        text = _("For {cell}, every height but {height} is already in the same row, column or box.")
    else:
        text = _("For {cell}, every height but {height} is already in the same row or column.")
    return [text.format(cell=puzzle.geometry.cell_name(cell), height=height)]


def hidden_single(puzzle: Puzzle, step: Step) -> list[str]:
    house, height = step.houses[0], step.placements[0][1]
    if step.uses_notes:
        text = _("Only one of its blanks still has {height} as a candidate.")
    elif house.kind == "box":
        text = _("Every blank there but one is in a row or column that already has its {height}.")
    elif house.kind == "row" and puzzle.box:
        text = _("Every blank there but one is in a column or box that already has its {height}.")
    elif house.kind == "row":
        text = _("Every blank there but one is in a column that already has its {height}.")
    elif puzzle.box:
        text = _("Every blank there but one is in a row or box that already has its {height}.")
    else:
        text = _("Every blank there but one is in a row that already has its {height}.")
    needs = _("{house} still needs its {height}.").format(house=house.name, height=height)
    return [needs, text.format(height=height)]


def second_tallest(puzzle: Puzzle, step: Step) -> list[str]:
    n, (cell, height) = puzzle.size, step.removals[0]
    if height == n:
        last = _("The {second} is not a candidate in the nearest cell, nor in any behind {cell}.")
    elif cell == step.cells[1]:
        last = _("In the second cell from the clue, it would do neither.")
    else:
        last = _("The {n} is not a candidate in any cell between the nearest one and {cell}.")
    texts = (
        _("{clue} sees just two buildings: the nearest one and the {n}."),
        _("So the {second} must be the nearest, or hide behind the {n}."),
        last,
    )
    clue, name = puzzle.geometry.clue_name(step.slots[0]), puzzle.geometry.cell_name(cell)
    return [text.format(clue=clue, cell=name, n=n, second=n - 1) for text in texts]


def pointing(puzzle: Puzzle, step: Step) -> list[str]:
    text = _(
        "Every cell of {house} that can hold its {height} is also in {other}, so the rest of "
        "{other} has no {height}."
    )
    house, other = step.houses
    return [text.format(house=house.name, other=other.name, height=step.heights[0])]


def subset(puzzle: Puzzle, step: Step) -> list[str]:
    if step.technique in (Technique.NAKED_PAIR, Technique.NAKED_TRIPLE):
        first = _("The cells in {cells} can hold nothing but {heights}.")
        second = _("Between them they take those heights, so the rest of {house} cannot.")
    else:
        first = _("{house} needs its {heights}, and they fit only in {cells}.")
        second = _("They fill those cells, and leave no room for another height.")
    house, cells, heights = (
        step.houses[0].name,
        cells_name(puzzle, step.cells),
        all_of(step.heights),
    )
    return [text.format(house=house, cells=cells, heights=heights) for text in (first, second)]


def fish(puzzle: Puzzle, step: Step) -> list[str]:
    if step.houses[0].kind == "row":
        first = _("Rows {rows} each need their {height}, and it fits only in columns {columns}.")
        second = _("Those columns then have no {height} to spare for another row.")
    else:
        first = _("Columns {columns} each need their {height}, and it fits only in rows {rows}.")
        second = _("Those rows then have no {height} to spare for another column.")
    rows = all_of(sorted({cell // puzzle.size + 1 for cell in step.cells}))
    columns = all_of(sorted({cell % puzzle.size + 1 for cell in step.cells}))
    height = step.heights[0]
    return [text.format(rows=rows, columns=columns, height=height) for text in (first, second)]


def too_close(picture: Picture, step: Step) -> list[Screen]:
    """A screen for each cell, which supposes the shortest height that it loses."""
    puzzle, slot = picture.puzzle, step.slots[0]
    n, shape, screens = puzzle.size, puzzle.geometry, list[Screen]()
    text = _("{clue} must see {wants} buildings.")
    sentences = [text.format(clue=shape.clue_name(slot), wants=puzzle.clues[slot])]
    for depth, cell in enumerate(step.cells):
        if not (lost := [height for each, height in step.removals if each == cell]):
            continue
        if lost[0] == n and depth:
            text = _(
                "If {cell} were {height}, the clue would see at most {count} buildings, since "
                "nothing shows behind the tallest."
            )
        elif depth:
            text = _(
                "If {cell} were {height}, the clue would see at most {count} buildings: the "
                "{rest}, and {front} more in front of them."
            )
        else:
            text = _("If {cell} were {height}, the clue could see only the {rest}.")
        rest, count = all_of(range(lost[0], n + 1)), depth + 1 + n - lost[0]
        name = shape.cell_name(cell)
        sentences.append(
            text.format(height=lost[0], cell=name, count=count, front=depth, rest=rest)
        )
        if len(lost) > 1:
            sentences.append(_("A taller building there would hide still more."))
        line = shape.sightlines[slot]
        screens += picture.supposing([(cell, lost[0])]).screens(sentences, line, step.slots)
        sentences = []
    after = picture.without(step.removals)
    return screens + after.screens(conclusion(puzzle, step), step.cells, step.slots)
