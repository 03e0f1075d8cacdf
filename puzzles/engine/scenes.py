"""Steps set on the boards where they are taken, for lessons, reviews and the editor.

The engine draws and words each argument. This adds only the board that lies under its screens.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from puzzles.engine.candidates import Candidate
from puzzles.engine.explain import step_screens
from puzzles.engine.puzzle import Grid, Puzzle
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
        self._notes = list(notes) or [0] * len(grid)

    @property
    def notes(self) -> tuple[int, ...]:
        """Each blank's notes, less the heights that are placed in its houses."""
        notes = list(self._notes)
        for cell, height in enumerate(self.heights):
            if height:
                notes[cell] = 0
            if height and self._puzzle.rules.times_in_a_house(height) == 1:
                for peer in self._puzzle.geometry.peers[cell]:
                    notes[peer] &= ~(1 << height - 1)
        return tuple(notes)

    def scene(self, title: str, *screens: Screen) -> Scene:
        return Scene(title, tuple(self.heights), self.notes, screens)

    def rule_out(self, candidates: Iterable[Candidate]) -> None:
        every = (1 << len(self._puzzle.rules.symbols)) - 1
        for cell, height in candidates:
            self._notes[cell] = (self._notes[cell] or every) & ~(1 << height - 1)

    def take(self, steps: Iterable[Step]) -> list[Scene]:
        """A scene for each step, with the screens that a hint would show."""
        scenes = []
        for step in steps:
            scenes.append(self.scene(step.technique.title, *step_screens(self._puzzle, step)))
            self.rule_out(step.removals)
            for cell, height in step.placements:
                self.heights[cell] = height
        return scenes
