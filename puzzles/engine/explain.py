"""Steps in plain words."""

from collections.abc import Callable

from puzzles.engine.i18n import joined
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Step, Technique
from puzzles.engine.wording import houses, orders, patterns, suppositions, ways
from puzzles.engine.wording.phrases import conclusion
from puzzles.engine.wording.screens import Picture, Screen

_SENTENCES: dict[Technique, Callable[[Puzzle, Step], list[str]]] = {
    Technique.CLUE_OF_1: patterns.clue_of_1,
    Technique.CLUE_OF_N: patterns.clue_of_n,
    Technique.FACING_CLUES: patterns.facing_clues,
    Technique.NAKED_SINGLE: patterns.naked_single,
    Technique.HIDDEN_SINGLE: patterns.hidden_single,
    Technique.DIAGONAL_SINGLE: patterns.hidden_single,
    Technique.REGION_SINGLE: patterns.hidden_single,
    Technique.BOTH_PARKS: houses.both_parks,
    Technique.CROSSFIRE: houses.crossfire,
    Technique.LEFTOVERS: houses.leftovers,
    Technique.SECOND_TALLEST: patterns.second_tallest,
    Technique.POINTING: patterns.pointing,
    Technique.NAKED_PAIR: patterns.subset,
    Technique.HIDDEN_PAIR: patterns.subset,
    Technique.NAKED_TRIPLE: patterns.subset,
    Technique.HIDDEN_TRIPLE: patterns.subset,
    Technique.LINE_ORDERS: lambda _puzzle, step: [orders.bare_count(step)],
    Technique.FISH: patterns.fish,
}
_SCREENS: dict[Technique, Callable[[Picture, Step], list[Screen]]] = {
    Technique.TOO_CLOSE: patterns.too_close,
    Technique.NEXT_BUILDING: ways.next_building,
    Technique.SUM_ALLOWS: ways.next_building,
    Technique.LAST_CELLS: orders.last_cells,
    Technique.FEW_ORDERS: orders.few_orders,
    Technique.SHORT_TRY: suppositions.tried,
    Technique.LONG_TRY: suppositions.tried,
}


def explain(puzzle: Puzzle, step: Step) -> str:
    """Why the step holds, and what it concludes."""
    return joined(screen.text for screen in step_screens(puzzle, step))


def step_screens(puzzle: Puzzle, step: Step) -> tuple[Screen, ...]:
    """The same argument a screen at a time, each with what the board should draw."""
    picture = Picture(puzzle, step.technique, step.candidates)
    if step.suppositions:
        return tuple(suppositions.refuted(picture, step))
    if step.technique == puzzle.rules.clue_kind.demanding:
        return tuple(ways.demand(picture, step))
    if step.technique in _SCREENS:
        return tuple(_SCREENS[step.technique](picture, step))
    sentences = _SENTENCES[step.technique](puzzle, step)
    # Without parks, the reason for the highest clue already says where each height goes.
    if step.technique is not Technique.CLUE_OF_N or puzzle.parks:
        sentences += conclusion(puzzle, step)
    after = picture.without(step.removals)
    return tuple(after.screens(sentences, step.cells, step.slots, step.placements))
