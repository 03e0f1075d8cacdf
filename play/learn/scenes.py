"""Reasoning as a row of pictures, each with its sentence. `learn/walkthrough.js` shows them."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from puzzles.engine import DeadEnd, Grid, Level, Puzzle, Step, Technique, explain
from puzzles.engine.candidates import Candidate
from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.i18n import gettext as _


class Frame(Struct, frozen=True, omit_defaults=True):
    title: str
    text: str
    heights: Grid
    notes: tuple[int, ...]
    technique: Technique | None = None
    cells: tuple[Cell, ...] = ()  # what the reasoning rests on
    slots: tuple[Slot, ...] = ()
    targets: tuple[Cell, ...] = ()  # what it decides
    struck: tuple[Candidate, ...] = ()  # notes that it rules out
    tried: tuple[Cell, ...] = ()  # heights that are only supposed
    wrong: tuple[Cell, ...] = ()
    height: int = 0  # The height that the step is about, if there is just one.


class Scene:
    """A board on which steps are taken. A cell shows its candidates once a step has used them."""

    def __init__(self, puzzle: Puzzle, grid: Grid, notes: Sequence[int] = ()) -> None:
        self._puzzle, self._heights = puzzle, list(puzzle.givens)
        every = (1 << puzzle.size) - 1
        self._candidates = [marks or every for marks in notes or [0] * len(grid)]
        self._noted = {cell for cell, marks in enumerate(notes) if marks}
        self._place((cell, height) for cell, height in enumerate(grid) if height)

    def rule_out(self, candidates: Iterable[Candidate]) -> None:
        for cell, height in candidates:
            self._candidates[cell] &= ~(1 << height - 1)
            self._noted.add(cell)

    def still(self, title: str, text: str) -> Frame:
        """A frame of the board as it stands, with nothing highlighted."""
        notes = (
            marks if cell in self._noted and not self._heights[cell] else 0
            for cell, marks in enumerate(self._candidates)
        )
        return Frame(title, text, tuple(self._heights), tuple(notes))

    def take(self, steps: Iterable[Step]) -> list[Frame]:
        frames: list[Frame] = []
        for step in steps:
            if step.dead_end:
                self._noted.update(step.cells)
                frames += self._branch()._try(step, step.dead_end)
            frames.append(self._step(step))
        return frames

    def prepare(self, step: Step) -> None:
        """Show the candidates that a step will speak of."""
        self._noted.update(cell for cell, _height in step.removals)
        if step.technique.level is not Level.EASY or step.uses_notes:
            self._noted.update(step.cells, *(house.cells for house in step.houses))

    def _step(self, step: Step) -> Frame:
        self.prepare(step)
        self._place(step.placements)
        about = {height for _cell, height in step.placements + step.removals}
        alone = step.technique in (Technique.HIDDEN_SINGLE, Technique.POINTING, Technique.FISH)
        frame = replace(
            self.still(step.technique.title, explain(self._puzzle, step)),
            technique=step.technique,
            cells=step.cells,
            slots=step.slots,
            targets=tuple(dict.fromkeys(cell for cell, _h in step.placements + step.removals)),
            struck=step.removals,
            height=min(about) if alone else 0,
        )
        self.rule_out(step.removals)
        return frame

    def _try(self, step: Step, end: DeadEnd) -> Iterator[Frame]:
        (cell, _right), height = step.placements[0], step.heights[0]
        self._place([(cell, height)])
        text = _("Only two heights fit {cell}. Suppose that it is {height}, and see what follows.")
        text = text.format(cell=self._puzzle.geometry.cell_name(cell), height=height)
        tried: tuple[Cell, ...] = (cell,)
        yield replace(self.still(_("Suppose"), text), targets=tried, tried=tried)
        for link in step.chain:
            tried += tuple(cell for cell, _height in link.placements)
            yield replace(self._step(link), title=_("Then"), technique=None, tried=tried)
        last = self.still(_("A dead end"), self._dead_end(end))
        yield replace(last, slots=end.slots, tried=tried, wrong=end.cells)

    def _dead_end(self, end: DeadEnd) -> str:
        texts = {
            "cell": _("No height is left for {cell}, so the supposition was false."),
            "height": _(
                "There is no room for a {number} in {house}, so the supposition was false."
            ),
            "clue": _("The heights of {house} miss a clue, so the supposition was false."),
            "line": _("No order of {house} fits its clues, so the supposition was false."),
        }
        cell = self._puzzle.geometry.cell_name(end.cells[0])
        house = end.house.name if end.house else ""
        return texts[end.kind].format(cell=cell, house=house, number=end.number)

    def _branch(self) -> "Scene":
        other = copy(self)
        other._heights, other._candidates = self._heights.copy(), self._candidates.copy()
        other._noted = self._noted.copy()
        return other

    def _place(self, placements: Iterable[Candidate]) -> None:
        for cell, height in placements:
            self._heights[cell] = height
            for peer in self._puzzle.geometry.peers[cell]:
                self._candidates[peer] &= ~(1 << height - 1)
