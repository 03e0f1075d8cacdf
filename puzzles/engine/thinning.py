"""Choosing what to print: as few clues and givens as a solver needs to reach the solution."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.engine.candidates import Layout, State, union
from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.puzzle import Grid, Level, Puzzle
from puzzles.engine.reach import reach, routine
from puzzles.engine.rules import clues_of
from puzzles.engine.steps import Technique
from puzzles.engine.techniques import FINDERS, subsets
from puzzles.engine.techniques.argument import ClueSet

Group = tuple[Slot, ...]
"""Slots that are printed or left out together: one, or two in a symmetric layout."""


class Solver(NamedTuple):
    """Two ways to narrow a board's candidates."""

    deduce_all: Callable[[ClueSet, State], State]
    deduce_quickly: Callable[[ClueSet, State], State]  # only the part that is cheap to find

    @classmethod
    def of(cls, level: Level) -> "Solver":
        return cls(partial(reach, level=level), partial(routine, level=level))


def _hard_without_tries(clue_set: ClueSet, state: State) -> State:
    while (state := routine(clue_set, state, Level.HARD)) & clue_set.layout.flags:
        found = [
            *FINDERS[Technique.POINTING](clue_set, state),
            *subsets.away_from_clues(3, clue_set, state),
        ]
        if not found:
            break
        state &= ~union(argument.clears for argument in found)
    return state


WITHOUT_TRIES = Solver(_hard_without_tries, Solver.of(Level.HARD).deduce_quickly)


class Draft:
    """A solution, and the clues and givens of it that are printed so far."""

    def __init__(
        self, layout: Layout, solution: Grid, groups: Iterable[Group], rng: Random, budget: Budget
    ) -> None:
        self.layout, self.solution, self.rng, self.budget = layout, solution, rng, budget
        self.clues = clues_of(solution, layout.size)
        self.groups = list(groups)
        self.givens: list[Cell] = []
        self._solved = layout.state_of(solution)

    def puzzle(self) -> Puzzle:
        givens = tuple(h if cell in self.givens else 0 for cell, h in enumerate(self.solution))
        clues = tuple(self._clue_set(self.groups).clues)
        return Puzzle(self.layout.size, clues, givens, self.layout.box)

    def is_finished_by(self, solver: Solver) -> bool:
        state = self._with_givens(self.layout.start, self.givens)
        return self.layout.is_full(self._deduce(solver, self._clue_set(self.groups), state))

    def add_givens(self, solver: Solver, allowed: Iterable[Cell]) -> None:
        """Until the solver finishes, give whichever allowed cell has the most candidates left."""
        layout, clue_set, cells = self.layout, self._clue_set(self.groups), list(allowed)
        state = self._with_givens(layout.start, self.givens)
        while not layout.is_full(state := self._deduce(solver, clue_set, state)):
            self.rng.shuffle(cells)
            cell = max(cells, key=lambda cell: layout.heights(state, cell).bit_count())
            self.givens.append(cell)
            state = self._with_givens(state, [cell])

    # The next two methods give the same result as trying to drop one item at a time. They work by
    # halves, so that what follows from one half is deduced once for all the items of the other.

    def drop_spare_givens(self, solver: Solver) -> None:
        """Drop in turn each given that the solver can finish without."""
        clue_set = self._clue_set(self.groups)

        def needed(state: State, cells: list[Cell]) -> list[Cell]:
            if len(cells) == 1:
                return [] if self.layout.is_full(self._deduce(solver, clue_set, state)) else cells
            state = solver.deduce_quickly(clue_set, state)
            first, second = cells[: len(cells) // 2], cells[len(cells) // 2 :]
            kept = needed(self._with_givens(state, second), first)
            return kept + needed(self._with_givens(state, kept), second)

        if self.givens:
            self.givens = needed(self.layout.start, self.givens)

    def drop_spare_clues(self, solver: Solver, floor: int) -> None:
        """Drop in turn each group that the solver can finish without, keeping `floor` clues."""

        def needed(
            state: State, others: list[Group], groups: list[Group], most: int
        ) -> list[Group]:
            if most <= 0:
                return groups
            clue_set = self._clue_set(others)
            if len(groups) == 1:
                return [] if self.layout.is_full(self._deduce(solver, clue_set, state)) else groups
            state = solver.deduce_quickly(clue_set, state)
            first, second = groups[: len(groups) // 2], groups[len(groups) // 2 :]
            kept = needed(state, others + second, first, most)
            return kept + needed(state, others + kept, second, most - len(first) + len(kept))

        most = (sum(map(len, self.groups)) - floor) // len(self.groups[0])
        state = self._with_givens(self.layout.start, self.givens)
        self.groups = needed(state, [], self.groups, most)

    def _deduce(self, solver: Solver, clue_set: ClueSet, state: State) -> State:
        self.budget.spend()
        return solver.deduce_all(clue_set, state)

    def _clue_set(self, groups: Iterable[Group]) -> ClueSet:
        clues = [0] * len(self.clues)
        for group in groups:
            for slot in group:
                clues[slot] = self.clues[slot]
        return ClueSet(self.layout, clues, self._solved)

    def _with_givens(self, state: State, cells: Sequence[Cell]) -> State:
        for cell in cells:
            state = self.layout.place(state, cell, self.solution[cell])
        return state
