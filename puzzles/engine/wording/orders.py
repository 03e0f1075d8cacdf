"""The arguments that list the ways to fill a line."""

from collections.abc import Sequence

from puzzles.engine.i18n import gettext as _
from puzzles.engine.i18n import ngettext
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Step
from puzzles.engine.wording.counts import full_line
from puzzles.engine.wording.phrases import all_of, conclusion, order_name, value_name
from puzzles.engine.wording.screens import Picture, Screen, SideView


def last_cells(picture: Picture, step: Step) -> list[Screen]:
    puzzle, blanks = picture.puzzle, dict(step.candidates)
    orders = step.rejected_orders or step.orders
    missing = sorted(h for cell, h in zip(step.cells, orders[0], strict=True) if cell in blanks)
    parks = missing.count(puzzle.rules.park)
    names = [*missing[: len(missing) - parks], *[_("a park"), _("two parks")][parks - 1 : parks]]
    text = _("Only the {heights} are missing from {house}.")
    opening = [text.format(heights=all_of(names), house=step.houses[0].name)]
    opening.append(_last_cells_question(picture, step))
    screens = picture.screens(opening, step.cells, step.slots)
    for order in orders:
        view = _side_view(picture, step, order)
        screens += _filled(picture, step, order).screens(
            [full_line(puzzle, view.slot, view.heights)],
            step.cells,
            step.slots,
            failing=step.cells if step.rejected_orders else (),
            side_view=view,
        )
    return screens + _concluded(picture, step)


def _last_cells_question(picture: Picture, step: Step) -> str:
    """Say which ways to fill the blanks are about to be listed."""
    shape, count = picture.puzzle.geometry, len(step.rejected_orders or step.orders)
    cell, height = (step.placements or step.removals)[0]
    if step.orders:
        text = ngettext(
            "Only one way to fill the line suits {clue}.",
            "Only {count} ways to fill the line suit {clue}.",
            count,
        )
    elif step.placements:
        text = ngettext(
            "Suppose that {cell} is not {height}. That leaves just one way to fill the line.",
            "Suppose that {cell} is not {height}. That leaves {count} ways to fill the line.",
            count,
        )
    elif len(step.removals) == 1:
        text = ngettext(
            "Suppose that {cell} is {height}. That leaves just one way to fill the line.",
            "Suppose that {cell} is {height}. That leaves {count} ways to fill the line.",
            count,
        )
    else:
        text = ngettext(
            "Some candidates fit only one way of filling the line, and that way fails.",
            "Some candidates fit only these {count} ways of filling the line, which all fail.",
            count,
        )
    clue = shape.clue_name(step.slots[0])
    value = value_name(picture.puzzle, height)
    return text.format(count=count, clue=clue, cell=shape.cell_name(cell), height=value)


def few_orders(picture: Picture, step: Step) -> list[Screen]:
    screens = picture.screens([orders_listed(picture.puzzle, step)], step.cells, step.slots)
    for number, order in enumerate(step.orders, 1) if len(step.orders) > 1 else ():
        text = _("Order {number} is {order}.").format(
            number=number, order=order_name(picture.puzzle, order)
        )
        view = _side_view(picture, step, order)
        screens += _filled(picture, step, order).screens(
            [text], step.cells, step.slots, side_view=view
        )
    return screens + _concluded(picture, step)


def orders_listed(puzzle: Puzzle, step: Step) -> str:
    if step.houses[0].kind == "row":
        text = ngettext(
            "Only one order of {house} fits its candidates and clues: {orders}, from the left.",
            "Only {count} orders of {house} fit its candidates and clues: {orders}, from the left.",
            len(step.orders),
        )
    else:
        text = ngettext(
            "Only one order of {house} fits its candidates and clues: {orders}, from the top.",
            "Only {count} orders of {house} fit its candidates and clues: {orders}, from the top.",
            len(step.orders),
        )
    orders = all_of(order_name(puzzle, order) for order in step.orders)
    return text.format(count=len(step.orders), house=step.houses[0].name, orders=orders)


def bare_count(step: Step) -> str:
    text = _(
        "This is a bare count, with no shorter argument: {count} orders of {house} fit its "
        "candidates and clues, and the engine has checked each one."
    )
    return text.format(count=step.order_count, house=step.houses[0].name)


def _concluded(picture: Picture, step: Step) -> list[Screen]:
    sentences = conclusion(picture.puzzle, step)
    if len(step.orders) > 1 and step.placements:
        sentences.insert(0, _("These orders agree on one cell."))
    elif len(step.orders) > 1:
        sentences.insert(0, _("Some candidates are in none of these orders."))
    after = picture.without(step.removals)
    return after.screens(sentences, step.cells, step.slots, step.placements)


def _filled(picture: Picture, step: Step, order: Sequence[int]) -> Picture:
    blanks = dict(step.candidates)
    return picture.supposing(
        pair for pair in zip(step.cells, order, strict=True) if pair[0] in blanks
    )


def _side_view(picture: Picture, step: Step, order: Sequence[int]) -> SideView:
    slot, heights = step.slots[0], dict(zip(step.cells, order, strict=True))
    return SideView(slot, tuple(heights[cell] for cell in picture.puzzle.geometry.sightlines[slot]))
