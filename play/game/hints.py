"""Finding a hint to store, wording it, and telling whether it still fits the board."""

from collections.abc import Iterable

from play.game import frames
from play.game.values import Content, Deal, Hint
from puzzles.engine import hints as engine
from puzzles.engine.geometry import Cell
from puzzles.engine.i18n import joined
from puzzles.engine.puzzle import Grid, Puzzle


def find(deal: Deal, cells: tuple[Content, ...]) -> Hint | None:
    """For the engine's pool. It has no translations, so the stored text is English."""
    heights, notes, _ = zip(*cells, strict=True)
    found = engine.next_hint(deal.puzzle, deal.solution, heights, notes)
    return to_store(deal.puzzle, found) if found else None


def to_store(puzzle: Puzzle, found: engine.Hint) -> Hint:
    text = engine.hint_text(puzzle, found)
    return Hint(
        found.kind, found.technique, text, found.cells, found.slots, found.edits, found.steps
    )


def worded(puzzle: Puzzle | None, hint: Hint) -> frames.Hint:
    """The hint in the active language. Without its puzzle or steps, the stored text is used."""
    text, stages = hint.text, None
    if puzzle and (hint.steps or hint.kind != "step"):
        first = hint.steps[0] if hint.steps else None
        found = engine.Hint(hint.kind, hint.cells, hint.edits, hint.slots, first, hint.steps[1:])
        stages = engine.hint_stages(puzzle, found)
        text = joined(screen.text for screen in stages.argument)
    return frames.Hint(hint.kind, hint.technique, text, hint.cells, hint.slots, hint.edits, stages)


def survives(hint: Hint, solution: Grid, changes: Iterable[tuple[Cell, Content, Content]]) -> bool:
    """A hint stands while it is true, and no mistake has been made since."""
    targets = {cell for cell, _, _ in hint.edits}
    for cell, before, after in changes:
        if before[:2] == after[:2]:
            continue
        # A reveal says that no technique works anywhere on the board, so any change ends it.
        if cell in targets or hint.kind == "reveal" or _is_mistake(after, solution[cell]):
            return False
        # A step's wording describes the heights in its cells, so changing one of those ends it. The
        # step may also depend on any height or note elsewhere, so taking one back ends it too.
        described = cell in hint.cells and before.height != after.height
        if hint.kind == "step" and (described or _allows_more(before, after)):
            return False
    return True


def _is_mistake(content: Content, right: int) -> bool:
    if content.height:
        return content.height != right
    return bool(content.notes) and not content.notes >> (right - 1) & 1


def _allows_more(before: Content, after: Content) -> bool:
    """Whether the cell allows a height that it had ruled out. A blank with no notes allows all."""
    if before.height:
        return after.height != before.height
    if after.height or not before.notes:
        return False
    return not after.notes or bool(after.notes & ~before.notes)
