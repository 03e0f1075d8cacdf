"""Choosing what to print: as few clues and givens as a solver needs to reach the solution."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeVar

from puzzles.engine.budget import Budget
from puzzles.engine.candidates import Layout, State, layout_cache
from puzzles.engine.deducing import deduce_all, deduce_quickly, deduce_without_tries
from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.puzzle import Grid, Level, Puzzle
from puzzles.engine.techniques.argument import ClueSet

T = TypeVar("T")

_EXCHANGES_PER_ITEM = 6

SlotGroup = tuple[Slot, ...]
"""Slots that are printed or left out together: one, or two in a symmetric layout."""


class Solver(NamedTuple):
    """Two ways to narrow a board's candidates."""

    deduce_all: Callable[[ClueSet, State], State]
    deduce_quickly: Callable[[ClueSet, State], State]  # only the part that is cheap to find

    @classmethod
    def of(cls, level: Level) -> "Solver":
        return cls(partial(deduce_all, level=level), partial(deduce_quickly, level=level))


WITHOUT_TRIES = Solver(deduce_without_tries, Solver.of(Level.HARD).deduce_quickly)


@dataclass
class Draft:
    """A solution, and the clues and givens of it that are printed so far."""

    layout: Layout
    solution: Grid
    clues: Sequence[int]  # for every slot, printed or not
    allowed_groups: Sequence[SlotGroup]  # those that may be printed
    allowed_givens: Sequence[Cell]
    groups: Sequence[SlotGroup]  # in the order in which to try dropping them
    givens: Sequence[Cell]
    rng: Random
    budget: Budget

    @property
    def clue_count(self) -> int:
        return sum(map(len, self.groups))

    def puzzle(self) -> Puzzle:
        givens = tuple(h if cell in self.givens else 0 for cell, h in enumerate(self.solution))
        clues = tuple(self._clue_set(self.groups).clues)
        return Puzzle.of(self.layout.rules, clues, givens)

    def is_finished_by(self, solver: Solver) -> bool:
        return self.layout.is_full(self._deduce_from(self.layout.start, solver))

    def add_givens(self, solver: Solver) -> None:
        """Until the solver finishes, give whichever allowed cell has the most candidates left."""
        layout, clue_set = self.layout, self._clue_set(self.groups)
        state, cells = self._with_givens(layout.start, self.givens), self.allowed_givens
        while not layout.is_full(state := self._deduce(solver, clue_set, state)):
            counts = [layout.heights(state, cell).bit_count() for cell in cells]
            most = max(counts)
            cell = self.rng.choice(
                [c for c, count in zip(cells, counts, strict=True) if count == most]
            )
            self.givens = [*self.givens, cell]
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
            self.givens = needed(self.layout.start, list(self.givens))

    def drop_spare_clues(self, solver: Solver, floor: int) -> None:
        """Drop in turn each group that the solver can finish without, keeping `floor` clues."""

        def needed(
            state: State, rest: list[SlotGroup], groups: list[SlotGroup], most: int
        ) -> list[SlotGroup]:
            if most <= 0:
                return groups
            clue_set = self._clue_set(rest)
            if len(groups) == 1:
                return [] if self.layout.is_full(self._deduce(solver, clue_set, state)) else groups
            state = solver.deduce_quickly(clue_set, state)
            first, second = groups[: len(groups) // 2], groups[len(groups) // 2 :]
            kept = needed(state, rest + second, first, most)
            return kept + needed(state, rest + kept, second, most - len(first) + len(kept))

        most = (self.clue_count - floor) // len(self.groups[0])
        state = self._with_givens(self.layout.start, self.givens)
        self.groups = needed(state, [], list(self.groups), most)

    def every_thinning(self, solver: Solver, floor: int) -> list["Draft"]:
        """Every draft that `drop_spare_clues` could make of this one, if it is finished at all."""
        finished = [tuple(self.groups)] if self.is_finished_by(solver) else []
        thinnest = []
        while finished and (len(finished[0]) - 1) * len(self.groups[0]) >= floor:
            # A choice can be finished only if it can be with any one of the other groups added.
            larger = Counter(less for choice in finished for less in _each_without_one(choice))
            others = len(self.groups) - len(finished[0]) + 1
            smaller = {
                choice: replace(self, groups=choice).is_finished_by(solver)
                for choice, count in larger.items()
                if count == others
            }
            thinnest += [c for c in finished if not any(map(smaller.get, _each_without_one(c)))]
            finished = [choice for choice, is_finished in smaller.items() if is_finished]
        thinnest += finished
        return [replace(self, groups=choice) for choice in self._sample(thinnest, len(thinnest))]

    def expert_exchanges(self, floor: int) -> Iterator["Draft"]:
        """Copies with one item exchanged for another, which expert can finish and hard cannot.

        The new item is a given, or a group where no given is allowed. All the exchanges for one
        old item start from what hard can deduce without it, so they cost less than new drafts.
        """
        layout, hard, expert = self.layout, Solver.of(Level.HARD), Solver.of(Level.EXPERT)
        lesser = [replace(self, givens=_without(self.givens, cell)) for cell in self.givens]
        if not layout.box:  # No allowed given can make up for one of a sudoku's clues.
            lesser += [replace(self, groups=_without(self.groups, group)) for group in self.groups]
        for less in self._sample(lesser, len(lesser)):
            stuck = less._deduce_from(layout.start, hard)
            blanks = [cell for cell in range(len(self.solution)) if layout.is_open(stuck, cell)]
            if 2 * len(blanks) < len(self.solution):
                continue  # With so few blanks, hard finishes an exchange or else nothing does.
            cells = [c for c in blanks if c in self.allowed_givens and c not in self.givens]
            groups = [group for group in self.allowed_groups if group not in self.groups]
            if cells:
                exchanges = [replace(less, givens=[*less.givens, c]) for c in self._sample(cells)]
            else:
                exchanges = [replace(less, groups=[*less.groups, g]) for g in self._sample(groups)]
            for other in exchanges:
                if other.clue_count < floor or layout.is_full(
                    state := other._deduce_from(stuck, hard)
                ):
                    continue
                if layout.is_full(other._deduce_from(state, expert)):
                    yield other

    def _sample(self, items: Sequence[T], most: int = _EXCHANGES_PER_ITEM) -> list[T]:
        return self.rng.sample(items, min(most, len(items)))

    def _deduce_from(self, state: State, solver: Solver) -> State:
        state = self._with_givens(state, self.givens)
        return self._deduce(solver, self._clue_set(self.groups), state)

    def _deduce(self, solver: Solver, clue_set: ClueSet, state: State) -> State:
        self.budget.spend()
        return solver.deduce_all(clue_set, state)

    def _clue_set(self, groups: Iterable[SlotGroup]) -> ClueSet:
        clues = [0] * len(self.clues)
        for group in groups:
            for slot in group:
                clues[slot] = self.clues[slot]
        return ClueSet(self.layout, clues, _solved(self.layout, self.solution))

    def _with_givens(self, state: State, cells: Sequence[Cell]) -> State:
        for cell in cells:
            state = self.layout.place(state, cell, self.solution[cell])
        return state


_solved = layout_cache(1)(Layout.state_of)
"""The state of a solution. Many drafts in a row have the same one."""


def _each_without_one(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    return combinations(items, len(items) - 1)


def _without(items: Sequence[T], unwanted: T) -> list[T]:
    return [item for item in items if item != unwanted]
