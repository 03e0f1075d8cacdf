"""A count spelled out: which buildings a clue is sure to see, or could see at most."""

from collections.abc import Sequence
from itertools import groupby

from puzzles.engine.i18n import gettext as _
from puzzles.engine.i18n import ngettext
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import DeadEnd, Reason
from puzzles.engine.wording.phrases import all_of, cells_name, order_name


def full_line(puzzle: Puzzle, slot: int, heights: Sequence[int]) -> str:
    """What a clue sees of a full line, which is given from that clue."""
    seen = [height for depth, height in enumerate(heights) if height == max(heights[: depth + 1])]
    if len(seen) == puzzle.clues[slot]:
        text = _(
            "Read from {clue}, the line would be {order}. The clue would see the {seen}. "
            "That makes {count}, as the clue asks."
        )
    else:
        text = _(
            "Read from {clue}, the line would be {order}. The clue would see the {seen}. "
            "That makes {count}, but the clue is {wants}."
        )
    return text.format(
        clue=puzzle.geometry.clue_name(slot),
        order=order_name(heights),
        seen=all_of(seen),
        count=len(seen),
        wants=puzzle.clues[slot],
    )


def count_sentences(puzzle: Puzzle, end: DeadEnd) -> list[str]:
    slot = end.slots[0]
    if end.reasons[0].kind == "crowded":
        return [_reason(puzzle, end, end.reasons[0])]
    sentences = [_("Count from {clue}.").format(clue=puzzle.geometry.clue_name(slot))]
    for known, group in groupby(end.reasons, key=lambda reason: reason.kind == "seen"):
        if known:
            heights = [reason.heights[0] for reason in group]
            text = ngettext("The {heights} is seen.", "The {heights} are seen.", len(heights))
            sentences.append(text.format(heights=all_of(heights)))
        else:
            sentences += (_reason(puzzle, end, reason) for reason in group)
    if end.number > puzzle.clues[slot]:
        text = _("That makes at least {count}, but the clue is {wants}.")
    else:
        text = _("That makes at most {count}, but the clue is {wants}.")
    return [*sentences, text.format(count=end.number, wants=puzzle.clues[slot])]


def _reason(puzzle: Puzzle, end: DeadEnd, reason: Reason) -> str:
    cells, heights = reason.cells or end.cells, reason.heights or (0,)
    return _sentence(end, reason).format(
        cell=puzzle.geometry.cell_name(cells[-1]),
        cells=cells_name(puzzle, cells),
        count=len(cells),
        nearest=end.cells.index(cells[-1]) + 1,
        height=heights[0],
        least=heights[-1],
        heights=all_of(heights),
    )


def _sentence(end: DeadEnd, reason: Reason) -> str:
    nearest = reason.cells == end.cells[:1]
    match reason.kind:
        case "cell-seen" if nearest:
            return _("The nearest building is always seen.")
        case "seen" | "cell-seen":
            return _(
                "The building in {cell} is seen: it is at least {height}, and none in front can "
                "be taller."
            )
        case "tall-in-run" if end.heights[end.cells.index(reason.cells[-1])]:
            return _("One more is seen: either the {least}, or a taller building that hides it.")
        case "tall-in-run":
            return _(
                "One more is seen: either the building in {cell}, which is at least {least}, or a "
                "taller one that hides it."
            )
        case "long-run":
            return _(
                "Those counted so far are {height} or less. The nearest {nearest} cells cannot all "
                "be that short, so one more is seen, no further back than {cell}."
            )
        case "tallest-seen":
            return _("The {height} must be seen too.")
        case "hides":
            return _("The {height} hides every shorter building behind it.")
        case "cell-hides" if reason.heights == (1,):
            return _("A 1 anywhere behind {cell} would be hidden.")
        case "cell-hides":
            return _(
                "The building in {cell} is at least {height}, so any of {height} or less would be "
                "hidden behind it."
            )
        case "tallest-hides":
            return _("The {height} hides everything behind it.")
        case "tallest-within":
            return _(
                "The {height} can stand no further back than {cell}, and hides everything behind "
                "it."
            )
        case "too-short":
            return _(
                "A building is seen only if all in front are shorter. So a 1 is seen only in the "
                "nearest cell, a 2 only in the nearest two, and so on."
            )
        case "only" if not reason.heights:
            return ngettext(
                "Going by the candidates, only the building in {cells} could be seen.",
                "Going by the candidates, only the buildings in {cells} could be seen.",
                len(reason.cells),
            )
        case "only" if not reason.cells:
            return _("Going by the candidates, only the {heights} could be seen.")
        case "only":
            return _(
                "Going by the candidates, only the {heights} could be seen, apart from whatever "
                "stands in {cells}."
            )
        case "one-of":
            return _(
                "In {cells}, at most one is seen, because the candidates that could be seen there "
                "get no taller further back."
            )
        case "longest-rise":
            return _(
                "With these candidates, the clue could at best see a rising run such as {heights}."
            )
        case "crowded":
            return _(
                "Now the {count} cells in {cells} need different heights, but none can be over "
                "{height}."
            )
