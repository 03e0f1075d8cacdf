"""A count spelled out: which buildings a clue is sure to see, or could see at most."""

from collections.abc import Sequence
from itertools import groupby

from puzzles.engine.i18n import gettext as _
from puzzles.engine.i18n import joined, ngettext
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import visible
from puzzles.engine.steps import DeadEnd, Reason
from puzzles.engine.wording.phrases import all_of, cells_name, order_name, tally
from puzzles.engine.wording.ways import way_sentences


def full_line(puzzle: Puzzle, slot: int, heights: Sequence[int]) -> str:
    """What a clue sees of a full line, which is given from that clue."""
    seen = visible(puzzle.rules, heights)
    text = _("Read from {clue}, the line would be {order}. The clue would see the {seen}.")
    clue, order = puzzle.geometry.clue_name(slot), order_name(puzzle, heights)
    return joined(
        [text.format(clue=clue, order=order, seen=all_of(seen)), tally(puzzle, slot, seen)]
    )


def count_sentences(puzzle: Puzzle, end: DeadEnd) -> list[str]:
    slot = end.slots[0]
    if end.reasons[-1].kind == "crowded":
        return [_reason(puzzle, end, end.reasons[-1])]
    text = puzzle.rules.clue_kind.lead_in()
    sentences = [text.format(clue=puzzle.geometry.clue_name(slot), wanted=puzzle.clues[slot])]
    if not end.number:
        return sentences + way_sentences(puzzle, end)
    counted = [reason for reason in end.reasons if reason.kind != "not-first"]  # in the lead-in
    for known, group in groupby(counted, key=lambda reason: reason.kind == "seen"):
        if known:
            heights = [reason.heights[0] for reason in group]
            if len(sentences) > 1 and end.number > puzzle.clues[slot]:
                text = ngettext(
                    "The {heights} is seen too.", "The {heights} are seen too.", len(heights)
                )
            else:
                text = ngettext("The {heights} is seen.", "The {heights} are seen.", len(heights))
            sentences.append(text.format(heights=all_of(heights)))
        else:
            sentences += (_reason(puzzle, end, reason) for reason in group)
    if end.number > puzzle.clues[slot]:
        text = _("The count is at least {count}, but the clue is {wants}.")
    else:
        text = _("The count is at most {count}, but the clue is {wants}.")
    return [*sentences, text.format(count=end.number, wants=puzzle.clues[slot])]


def _reason(puzzle: Puzzle, end: DeadEnd, reason: Reason) -> str:
    cells, heights = reason.cells or end.cells, reason.heights or (0,)
    return _sentence(end, reason, puzzle.parks).format(
        cell=puzzle.geometry.cell_name(cells[-1]),
        cells=cells_name(puzzle, cells),
        count=len(cells),
        nearest=end.cells.index(cells[-1]) + 1,
        height=heights[0],
        least=heights[-1],
        for_1=puzzle.parks + 1,
        for_2=puzzle.parks + 2,
        heights=all_of(heights),
    )


def _sentence(end: DeadEnd, reason: Reason, parks: int) -> str:
    nearest = reason.cells == end.cells[:1]
    match reason.kind:
        case "cell-seen" if nearest:
            return _("The nearest building is always seen.")
        case "first-seen":
            return _("The first building is seen, and stands no further back than {cell}.")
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
        case "long-run" if parks:
            return _(
                "None counted so far can be taller than {height}. Even with parks, the nearest "
                "{nearest} cells cannot all be that short. So a taller building is seen, no "
                "further back than {cell}."
            )
        case "long-run":
            return _(
                "None counted so far can be taller than {height}. The nearest {nearest} cells all "
                "differ, so they cannot all be that short. A taller building is seen, no further "
                "back than {cell}."
            )
        case "tallest-seen":
            return _("The {height} must be seen too.")
        case "hides":
            return _("The {height} hides every shorter building behind it.")
        case "cell-hides" if reason.heights == (1,):
            return _("A 1 anywhere behind {cell} would be hidden.")
        case "cell-hides":
            return _(
                "The building in {cell} is at least {height}, so it hides every building behind "
                "it that is {height} or less."
            )
        case "tallest-hides":
            return _("The {height} hides everything behind it.")
        case "tallest-within":
            return _(
                "The {height} can stand no further back than {cell}, and hides everything behind "
                "it."
            )
        case "too-short" if parks:
            return _(
                "A building is seen only if all in front are shorter, or parks. So a 1 is seen "
                "only in the nearest {for_1} cells, a 2 in the nearest {for_2}, and so on."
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
        case "crowded" if not reason.heights[0]:
            return _("Now the {count} cells in {cells} would all be parks, which is too many.")
        case "crowded" if parks:
            return _(
                "Now none of the {count} cells in {cells} can be over {height}, and there are too "
                "few such heights and parks to fill them."
            )
        case "crowded":
            return _(
                "Now the {count} cells in {cells} need different heights, but none can be over "
                "{height}."
            )
    raise ValueError(f"{reason.kind} is not part of a count")
