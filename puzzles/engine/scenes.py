"""Steps set on the boards where they are taken, for lessons, reviews and the editor.

The engine draws and words each argument. This adds only the board that lies under its screens.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from puzzles.engine.bitsets import union
from puzzles.engine.candidates import Candidate
from puzzles.engine.explain import step_screens
from puzzles.engine.geometry import Cell
from puzzles.engine.puzzle import Grid, Puzzle
from puzzles.engine.ruleset import Ruleset
from puzzles.engine.steps import Step
from puzzles.engine.wording.screens import Screen


@dataclass(frozen=True, slots=True)
class Scene:
    """A board, and the screens that are drawn over it one after another."""

    title: str
    heights: Grid
    notes: tuple[int, ...]
    screens: tuple[Screen, ...]


class SceneBuilder:
    """A board on which steps are taken. A blank gains notes once a step rules something out."""

    def __init__(self, puzzle: Puzzle, grid: Grid, notes: Sequence[int] = ()) -> None:
        self._puzzle, self.heights = puzzle, list(grid)
        self.notes = list(notes) or [0] * len(grid)

    def scene(self, title: str, *screens: Screen) -> Scene:
        return Scene(title, tuple(self.heights), tuple(self.notes), screens)

    def rule_out(self, candidates: Iterable[Candidate]) -> None:
        for cell, symbol in candidates:
            self.notes[cell] = (self.notes[cell] or self._fitting(cell)) & ~(1 << symbol - 1)

    def take(self, steps: Iterable[Step]) -> list[Scene]:
        """A scene for each step, with the screens that a hint would show."""
        scenes = []
        for step in steps:
            scenes.append(self.scene(step.technique.title, *step_screens(self._puzzle, step)))
            self.rule_out(step.removals)
            for cell, symbol in step.placements:
                self._place(cell, symbol)
        return scenes

    def _place(self, cell: Cell, symbol: int) -> None:
        self.heights[cell], self.notes[cell] = symbol, 0
        for peer in self._puzzle.geometry.peers[cell]:
            if self.notes[peer] >> symbol - 1 & 1:
                self.notes[peer] &= self._fitting(peer)

    def _fitting(self, cell: Cell) -> int:
        """As notes, the symbols for which each of a blank's houses still has room."""
        rules, grid = self._puzzle.rules, self.heights
        return union(1 << s - 1 for s in rules.symbols if not crowding(rules, grid, cell, s))


def crowding(rules: Ruleset, grid: Sequence[int], cell: Cell, symbol: int) -> tuple[Cell, ...]:
    """The cells that leave one of a blank's houses no room for a symbol."""
    found: list[Cell] = []
    for house in rules.geometry.houses:
        if cell in house.cells:
            holding = [other for other in house.cells if grid[other] == symbol]
            found += holding if len(holding) >= rules.times_in_a_house(symbol) else ()
    return tuple(dict.fromkeys(found))
