"""The arguments that suppose a height and play it out, a step a screen: counts, cases and tries."""

from collections.abc import Sequence

from puzzles.engine.candidates import Candidate
from puzzles.engine.i18n import gettext as _
from puzzles.engine.i18n import ngettext
from puzzles.engine.steps import DeadEnd, Step, Technique
from puzzles.engine.wording.counts import count_sentences, full_line
from puzzles.engine.wording.orders import bare_count, orders_listed
from puzzles.engine.wording.phrases import (
    cells_name,
    conclusion,
    one_of,
    symbol_name,
    value_name,
    value_names,
)
from puzzles.engine.wording.screens import Picture, Screen, SideView


def refuted(picture: Picture, step: Step) -> list[Screen]:
    """Counting or cases: each candidate is supposed in turn, and fails."""
    puzzle, screens = picture.puzzle, list[Screen]()
    for each in step.suppositions:
        if screens:
            text = _("Suppose instead that {cell} is {height}.")
        elif picture.ghosts:
            text = _("Suppose also that {cell} is {height}.")
        else:
            text = _("Suppose that {cell} is {height}.")
        text = text.format(
            cell=puzzle.geometry.cell_name(each.cell), height=value_name(puzzle, each.height)
        )
        screens += _played(picture, text, (each.cell, each.height), each.chain, each.dead_end)
    sentences = conclusion(puzzle, step)
    if step.suppositions[-1].dead_end.cases:
        sentences.insert(0, _("Every case fails."))
    if picture.ghosts:
        cell, height = picture.ghosts[0]
        text = _("That still supposes that {cell} is {height}.")
        name = puzzle.geometry.cell_name(cell)
        sentences.append(text.format(cell=name, height=value_name(puzzle, height)))
    return screens + picture.without(step.removals).screens(sentences, step.cells, step.slots)


def tried(picture: Picture, step: Step) -> list[Screen]:
    assert step.dead_end
    (cell, right), wrong = step.placements[0], step.heights[0]
    name = picture.puzzle.geometry.cell_name(cell)
    low, high, tried, kept = value_names(picture.puzzle, [*sorted((right, wrong)), wrong, right])
    opening = _("{cell} can only be {low} or {high}. Suppose that it is {height}.").format(
        low=low, high=high, cell=name, height=tried
    )
    closing = _("So {cell} cannot be {wrong}. It is {right}.")
    sentences = [closing.format(cell=name, wrong=tried, right=kept)]
    if step.dead_end.cases:
        sentences.insert(0, _("Every case fails."))
    screens = _played(picture, opening, (cell, wrong), step.chain, step.dead_end)
    return screens + picture.screens(sentences, [cell], placed=step.placements)


def _played(
    picture: Picture, opening: str, supposed: Candidate, chain: Sequence[Step], end: DeadEnd
) -> list[Screen]:
    picture = picture.supposing([supposed])
    if not chain:
        return _dead_end(picture, end, [opening])
    screens = picture.screens([opening], [supposed[0]])
    for link in chain:
        before, picture = picture, picture.supposing(link.placements).without(link.removals)
        if link.suppositions:
            screens += refuted(before, link)
        else:
            screens += picture.screens(_link(picture, link), link.cells, link.slots)
    return screens + _dead_end(picture, end, [])


def _link(picture: Picture, link: Step) -> list[str]:
    puzzle = picture.puzzle
    if not link.placements:
        reason = orders_listed(puzzle, link) if link.orders else bare_count(link)
        return [reason, *conclusion(puzzle, link)]
    cell, height = link.placements[0]
    name = puzzle.geometry.cell_name(cell)
    if link.technique is Technique.NAKED_SINGLE:
        return [
            _("Then {cell} can only be {height}.").format(
                height=value_name(puzzle, height), cell=name
            )
        ]
    text = _("Then {house} has only one place left for its {height}: {cell}.")
    return [text.format(house=link.houses[0].name, height=symbol_name(puzzle, height), cell=name)]


def _dead_end(picture: Picture, end: DeadEnd, opening: list[str]) -> list[Screen]:
    puzzle = picture.puzzle
    if end.cases:
        return _cases(picture, end, opening)
    if end.house is None:
        if puzzle.parks:
            text = _("But now {cell} can be neither a building nor a park.")
        else:
            text = _("But now no height is left for {cell}.")
        sentences = [text.format(cell=puzzle.geometry.cell_name(end.cells[0]))]
    elif end.kind == "height":
        text = _("But now {house} has no place left for its {height}.")
        sentences = [text.format(house=end.house.name, height=symbol_name(puzzle, end.number))]
    elif end.kind == "clue":
        sentences = [full_line(puzzle, end.slots[0], end.heights)]
    elif end.reasons:
        sentences = count_sentences(puzzle, end)
    else:
        text = _("This is a bare count, with no shorter argument: no order of {house} is left.")
        sentences = [text.format(house=end.house.name)]
    view = SideView(end.slots[0], end.heights) if end.heights else None
    return picture.screens(
        opening + sentences, end.cells, end.slots, failing=end.cells, side_view=view
    )


def _cases(picture: Picture, end: DeadEnd, opening: list[str]) -> list[Screen]:
    puzzle, cases = picture.puzzle, end.cases
    cells = list(dict.fromkeys(case.cell for case in cases))
    if len(cells) == 1:
        text = ngettext(
            "Then {cells} can only be {heights}.",
            "Then {cells} can only be {heights}. Take each case in turn.",
            len(cases),
        )
    elif cases[0].height == puzzle.rules.park:
        text = _("Then a park must lie in {cells}. Take each case in turn.")
    else:
        text = _("Then the {heights} can only be in {cells}. Take each case in turn.")
    heights = one_of(value_names(puzzle, dict.fromkeys(case.height for case in cases)))
    split = text.format(cells=cells_name(puzzle, cells, one_of), heights=heights)
    screens = picture.screens([*opening, split], cells, end.slots)
    for number, case in enumerate(cases, 1):
        text = _("Case {number}: {cell} is {height}.").format(
            number=number,
            cell=puzzle.geometry.cell_name(case.cell),
            height=value_name(puzzle, case.height),
        )
        screens += _played(picture, text, (case.cell, case.height), case.chain, case.dead_end)
    return screens
