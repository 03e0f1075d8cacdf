"""The reasons for the techniques that suppose nothing, and need only a sentence or two."""

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Step, Technique
from puzzles.engine.wording.phrases import (
    all_of,
    cells_name,
    conclusion,
    house_kinds,
    symbol_name,
    value_name,
    value_names,
)
from puzzles.engine.wording.screens import Picture, Screen


def clue_of_1(puzzle: Puzzle, step: Step) -> list[str]:
    if puzzle.parks:
        text = _(
            "{clue} is 1: the first building must hide all the others, and only the {n} can. "
            "Nothing but a park can lie in front of it."
        )
    else:
        text = _(
            "{clue} is 1: the nearest building must hide all the others, and only the tallest can."
        )
    return [text.format(clue=puzzle.geometry.clue_name(step.slots[0]), n=puzzle.rules.tallest)]


def clue_of_n(puzzle: Puzzle, step: Step) -> list[str]:
    first = _("{clue} is {n}: every building must be seen, so each is taller than the one before.")
    texts = [first, _("They rise from 1 to {n}, starting beside the clue.")]
    if puzzle.parks:
        texts += [
            _("Each stands as many cells in as its height, and one more for each park in front.")
        ]
    clue = puzzle.geometry.clue_name(step.slots[0])
    return [text.format(clue=clue, n=puzzle.rules.tallest) for text in texts]


def facing_clues(puzzle: Puzzle, step: Step) -> list[str]:
    near, far = step.slots
    texts = (
        _("The clues of {line} are {wants} and {other}: in all, one more than its {n} buildings."),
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
    is_park = height == puzzle.rules.park
    if step.houses:
        if is_park:
            text = _("There is one blank left in {house}, and only a park is missing.")
        else:
            text = _("There is one blank left in {house}, and only the {height} is missing.")
        return [text.format(house=step.houses[0].name, height=height)]
    if step.uses_notes and puzzle.parks:
        text = _("Everything but {height} has been ruled out of {cell}.")
    elif step.uses_notes:
        text = _("Every height but {height} has been ruled out of {cell}.")
    elif is_park:
        text = _("For {cell}, every height is already in the same {houses}.")
    elif puzzle.parks:
        text = _("For {cell}, a park and every height but {height} are already in its {houses}.")
    else:
        text = _("For {cell}, every height but {height} is already in the same {houses}.")
    shape = puzzle.geometry
    houses = house_kinds(house for house in shape.houses if cell in house.cells)
    name = shape.cell_name(cell)
    return [text.format(cell=name, height=value_name(puzzle, height), houses=houses)]


def hidden_single(puzzle: Puzzle, step: Step) -> list[str]:
    house, symbol = step.houses[0], step.placements[0][1]
    if step.uses_notes:
        text = _("The {height} has been ruled out of every blank there but one.")
    else:
        text = _("Every blank there but one is in a {houses} that already has its {height}.")
    crossing = (h for h in puzzle.geometry.houses if h != house and set(h.cells) & set(house.cells))
    height = symbol_name(puzzle, symbol)
    return [
        _("{house} still needs its {height}.").format(house=house.name, height=height),
        text.format(height=height, houses=house_kinds(crossing)),
    ]


def second_tallest(puzzle: Puzzle, step: Step) -> list[str]:
    n, (cell, height) = puzzle.rules.tallest, step.removals[0]
    if height == n and puzzle.parks:
        last = _(
            "With the {n} in {cell}, it could do neither. The {second} is ruled out further back, "
            "and in the nearest {nearest} cells, where the nearest building stands."
        )
    elif height == n:
        last = _(
            "With the {n} in {cell}, it could do neither: the {second} is ruled out of the nearest "
            "cell, and of every cell further back than the {n}."
        )
    elif cell == step.cells[1]:
        last = _("In the second cell from the clue, it would do neither.")
    elif puzzle.parks:
        last = _(
            "In {cell} it would not be the nearest building, and the {n} is ruled out "
            "between the nearest cell and that one."
        )
    else:
        last = _(
            "In {cell} it would do neither, since the {n} is ruled out of every cell between the "
            "nearest one and that one."
        )
    texts = (
        _("{clue} sees just two buildings: the nearest one and the {n}."),
        _("So the {second} must be the nearest, or hide behind the {n}."),
        last,
    )
    clue, name = puzzle.geometry.clue_name(step.slots[0]), puzzle.geometry.cell_name(cell)
    return [
        text.format(clue=clue, cell=name, n=n, second=n - 1, nearest=puzzle.parks + 1)
        for text in texts
    ]


def pointing(puzzle: Puzzle, step: Step) -> list[str]:
    if step.heights[0] == puzzle.rules.park:
        first = _("Every cell of {house} that can be a park is also in {other}.")
    else:
        first = _("Every cell of {house} that can hold its {height} is also in {other}.")
    (house, other), height = step.houses, symbol_name(puzzle, step.heights[0])
    texts = first, _("That leaves no {height} for the rest of {other}.")
    return [text.format(house=house.name, other=other.name, height=height) for text in texts]


def subset(puzzle: Puzzle, step: Step) -> list[str]:
    if step.technique in (Technique.NAKED_PAIR, Technique.NAKED_TRIPLE):
        first = _("The cells in {cells} can hold nothing but {heights}.")
        second = _("They use those up between them, and leave none for the rest of {house}.")
        heights = all_of(value_names(puzzle, step.heights))
    else:
        first = _("{house} needs its {heights}, and they fit only in {cells}.")
        second = _("They fill those cells, and leave no room for anything else.")
        heights = all_of(symbol_name(puzzle, symbol) for symbol in step.heights)
    house, cells = step.houses[0].name, cells_name(puzzle, step.cells)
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
    height = symbol_name(puzzle, step.heights[0])
    return [text.format(rows=rows, columns=columns, height=height) for text in (first, second)]


def too_close(picture: Picture, step: Step) -> list[Screen]:
    """A screen for each cell, which supposes the shortest height that it loses."""
    puzzle, slot = picture.puzzle, step.slots[0]
    n, shape, screens = puzzle.rules.tallest, puzzle.geometry, list[Screen]()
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
