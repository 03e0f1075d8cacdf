"""The arguments that work for any kind of clue, in the words that the kind supplies."""

from collections.abc import Collection, Iterable, Sequence

from puzzles.engine.i18n import gettext as _
from puzzles.engine.i18n import joined, ngettext
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import visible
from puzzles.engine.steps import DeadEnd, Reason, Step
from puzzles.engine.ways import MOST_WAYS, heights_in, nearest_miss
from puzzles.engine.wording.phrases import all_of, conclusion, one_of, tally
from puzzles.engine.wording.screens import Picture, Screen


def demand(picture: Picture, step: Step) -> list[Screen]:
    puzzle, slot, cell, height = picture.puzzle, step.slots[0], step.cells[0], step.heights[0]
    shape, kind = puzzle.geometry, puzzle.rules.clue_kind
    line, is_met = shape.sightlines[slot], (cell, height) not in step.removals
    best = range(height - line.index(cell), puzzle.rules.tallest + 1)
    sentences = [
        text.format(
            *kind.readings(best),
            height=height,
            cell=shape.cell_name(cell),
            clue=shape.clue_name(slot),
            wanted=puzzle.clues[slot],
            best=all_of(best),
        )
        for text in kind.demand_sentences(is_met=is_met)
    ]
    shown = picture if is_met else picture.supposing([(cell, height)])
    after = picture.without(step.removals).screens(conclusion(puzzle, step), line, step.slots)
    return shown.screens(sentences, line, step.slots) + after


def next_building(picture: Picture, step: Step) -> list[Screen]:
    puzzle, rules, slot, cell = picture.puzzle, picture.puzzle.rules, step.slots[0], step.cells[-1]
    shape, seen = puzzle.geometry, visible(rules, step.heights)
    if seen:
        text = _("So far {clue} sees the {seen}. A taller building in {cell} would be seen next.")
    else:
        text = _("A building in {cell} would be the first that {clue} sees.")
    name = shape.cell_name(cell)
    sentences = [text.format(clue=shape.clue_name(slot), seen=all_of(seen or [0]), cell=name)]
    every_way = map(heights_in, sorted(rules.sights.get(puzzle.clues[slot], ()), reverse=True))
    ways = [way for way in every_way if way[: len(seen)] == seen]
    screens = []
    if rules.clue_kind.lists_ways and 0 < len(ways) <= MOST_WAYS:
        sentences.append(_listed(puzzle, slot, ways, narrowed=bool(seen)))
    else:
        for height, *others in _alike(puzzle, slot, seen, [h for _cell, h in step.removals]):
            sentences.append(_("Suppose that {cell} is {height}.").format(cell=name, height=height))
            sentences += _verdict(puzzle, slot, *_after(puzzle, seen, height))
            if others:
                text = _("Making it {heights} would be no better.")
                sentences.append(text.format(heights=one_of(sorted(others))))
            supposed = picture.supposing([(cell, height)])
            screens += supposed.screens(sentences, shape.sightlines[slot], step.slots)
            sentences = []
    after = picture.without(step.removals)
    return screens + after.screens(sentences + conclusion(puzzle, step), step.cells, step.slots)


def _after(puzzle: Puzzle, seen: Sequence[int], height: int) -> tuple[set[int], range]:
    """With this height seen next: those that are sure to be seen, and those that may be."""
    return {*seen, height, puzzle.rules.tallest}, range(height + 1, puzzle.rules.tallest)


def _alike(puzzle: Puzzle, slot: int, seen: Sequence[int], heights: list[int]) -> list[list[int]]:
    """The heights in groups that miss the clue on the same side, the nearest miss first."""
    groups: dict[object, list[tuple[int, int]]] = {}
    readings, wanted = puzzle.rules.clue_kind.readings, puzzle.clues[slot]
    for height in heights:
        bound, best = nearest_miss(readings, wanted, *_after(puzzle, seen, height))
        excess = readings(best)[0] - wanted
        side = ("alone", height) if bound == "neither" else excess > 0
        groups.setdefault(side, []).append((abs(excess), height))
    return [[height for _miss, height in sorted(group)] for group in groups.values()]


def way_sentences(puzzle: Puzzle, end: DeadEnd) -> list[str]:
    """What is seen and what is hidden, then why each way that is left fails."""
    slot, sentences = end.slots[0], list[str]()
    known = {reason.kind: reason.heights for reason in end.reasons}
    if seen := known.get("heights-seen", ()):
        text = ngettext(
            "The {heights} is seen, as nothing taller can stand in front of it.",
            "The {heights} are seen, as nothing taller can stand in front of them.",
            len(seen),
        )
        sentences.append(text.format(heights=all_of(seen)))
    if hidden := known.get("heights-hidden", ()):
        text = ngettext(
            "The {heights} is hidden, as something taller must stand in front of it.",
            "The {heights} are hidden, as something taller must stand in front of them.",
            len(hidden),
        )
        sentences.append(text.format(heights=all_of(hidden)))
    ways = [reason.heights for reason in end.reasons if reason.kind == "way"]
    if not ways:
        others = [h for h in range(1, puzzle.rules.tallest) if h not in seen + hidden]
        return sentences + _verdict(puzzle, slot, {*seen, puzzle.rules.tallest}, others)
    misfits = [_misfit(puzzle, reason) for reason in end.reasons[len(sentences) + 1 :: 2]]
    sentences.append(_listed(puzzle, slot, ways, narrowed=bool(sentences)))
    if len(ways) == 1:
        return sentences + misfits
    takes = (_("Take {way}.").format(way=_way_name(puzzle, way)) for way in ways)
    return sentences + [joined(pair) for pair in zip(takes, misfits, strict=True)]


def _listed(puzzle: Puzzle, slot: int, ways: Iterable[Sequence[int]], narrowed: bool) -> str:
    if narrowed:
        text = _("A clue of {wanted} must then see {ways}.")
    else:
        text = _("A clue of {wanted} must see {ways}.")
    names = one_of(_way_name(puzzle, way) for way in ways)
    return text.format(wanted=puzzle.clues[slot], ways=names)


def _way_name(puzzle: Puzzle, way: Sequence[int]) -> str:
    alone = _("the {height} alone").format(height=way[0])
    return puzzle.rules.clue_kind.way_name(way) if len(way) > 1 else alone


def _misfit(puzzle: Puzzle, reason: Reason) -> str:
    match reason.kind:
        case "not-first":
            text = _("But the first building cannot be {height}.")
        case "out-of-order":
            text = _(
                "The {height} can stand no nearer than {cell}, and the {other} has no place "
                "behind that."
            )
        case "not-hidden":
            text = _(
                "The {other} would have to hide behind the {height}. But the {height} can stand "
                "no nearer than {cell}, and the {other} has no place behind that."
            )
        case "blocked":
            text = _(
                "That allows nothing taller than {other} in front of the {height}, which can stand "
                "no nearer than {cell}. But {blocker} is taller than {other}."
            )
        case _:
            text = _(
                "That allows nothing taller than {other} in front of the {height}, which can stand "
                "no nearer than {cell}. Too few buildings are that short to fill the cells in "
                "front."
            )
    names = [puzzle.geometry.cell_name(cell) for cell in reason.cells or (0,)]
    height, other = reason.heights[0], reason.heights[-1]
    return text.format(height=height, other=other, cell=names[0], blocker=names[-1])


def _verdict(puzzle: Puzzle, slot: int, sure: set[int], others: Collection[int]) -> list[str]:
    """Why the clue is not met by the heights that are `sure` to be seen, with any `others`."""
    bound, best = nearest_miss(puzzle.rules.clue_kind.readings, puzzle.clues[slot], sure, others)
    if bound == "neither":
        text = _(
            "Then the clue sees the {seen}, and may see the {others}, but no choice of those makes "
            "{wanted}."
        )
        return [text.format(seen=all_of(best), others=all_of(others), wanted=puzzle.clues[slot])]
    text = {
        "exactly": _("Then the clue sees just the {seen}."),
        "at least": _("Then the clue sees at least the {seen}."),
        "at most": _("Then the clue sees at most the {seen}."),
    }[bound]
    return [text.format(seen=all_of(best)), tally(puzzle, slot, best)]
