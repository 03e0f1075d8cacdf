"""Drafts of one kind of puzzle, one after another. Most turn out too easy, and are thrown away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from puzzles.engine.budget import Budget
from puzzles.engine.candidates import Layout
from puzzles.engine.essential_clues import choose_essential_clues
from puzzles.engine.lines import table
from puzzles.engine.puzzle import Grid, Level, Puzzle
from puzzles.engine.rules import clues_of
from puzzles.engine.search import count_solutions
from puzzles.engine.squares import random_square, square_needing_few_givens
from puzzles.engine.symmetry import half_turn_slot
from puzzles.engine.thinning import WITHOUT_TRIES, Draft, SlotGroup, Solver

_MOVES_FOR_NO_GIVENS = 10_000
_MOVES_FOR_FEW_GIVENS = 150  # A longer walk ends in rows that all rise, which look alike.
_SHARE_OFFERED_CLUES_OF_N = 0.4
_EXTRA_STEPS_AT_5_BY_5 = 200
_SEARCH_BUDGET = 5_000


@dataclass(frozen=True, slots=True)
class Drafter:
    layout: Layout
    level: Level
    symmetric: bool
    no_givens: bool
    few_givens: bool  # whether to look for a square that needs few
    rng: Random
    budget: Budget

    @property
    def solver(self) -> Solver:
        """The solver for a first thinning, which leaves out the tries of hard and expert.

        A puzzle thinned with tries from the start needs many of them, and long ones.
        """
        has_tries = self.level.rank >= Level.HARD.rank
        return WITHOUT_TRIES if has_tries and self.layout.size > 4 else Solver.of(self.level)

    @property
    def _chooses_clues_first(self) -> bool:
        """Whether to build a sudoku around its clues.

        A sudoku must have several solutions without any one of its clues. Thinning gives that
        often enough by luck only at 6×6, above easy, and with no symmetry.
        """
        seldom = self.layout.size > 6 or self.symmetric or self.level is Level.EASY
        return bool(self.layout.box) and seldom and not self.no_givens

    def drafts(self) -> Iterator[Draft]:
        """Drafts that `solver` finishes, and could not finish with less printed."""
        if self._chooses_clues_first:
            return self._with_clues_chosen_first()
        return self._with_givens_chosen_first()

    def complete(self, draft: Draft) -> Puzzle | None:
        """Thin a draft again with all of the level's techniques, and return its puzzle.

        Returns None for a sudoku that has a clue which its one solution does not depend on.
        """
        if self.solver is WITHOUT_TRIES:
            draft.drop_spare_givens(Solver.of(self.level))
            if not self._chooses_clues_first:
                draft.drop_spare_clues(Solver.of(self.level), self.clue_floor)
        puzzle = draft.puzzle()
        if self.layout.box and not self._chooses_clues_first and not self._needs_every_clue(puzzle):
            return None
        return puzzle

    def _with_givens_chosen_first(self) -> Iterator[Draft]:
        layout, rng, budget = self.layout, self.rng, self.budget
        while True:
            with_n = rng.random() < _SHARE_OFFERED_CLUES_OF_N or (
                self.no_givens and layout.size > 7
            )
            started = budget.used
            square = self._square(with_n)
            # A square that took long to find is used for more drafts. So is every 5×5 one,
            # or the few squares whose first draft is nearly always hard would come up too often.
            until = budget.used + 2 * (budget.used - started)
            until += _EXTRA_STEPS_AT_5_BY_5 if layout.size == 5 else 0
            while True:
                draft = self._draft(square, with_n)
                if self.no_givens and not draft.is_finished_by(self.solver):
                    break
                if not self.no_givens:
                    draft.add_givens(self.solver)
                    draft.drop_spare_givens(self.solver)
                draft.drop_spare_clues(self.solver, self.clue_floor)
                if draft.clue_count >= self.clue_floor:
                    yield draft
                if budget.used >= until:
                    break

    def _with_clues_chosen_first(self) -> Iterator[Draft]:
        layout, rng, budget = self.layout, self.rng, self.budget
        while True:
            square = random_square(layout, rng, budget)
            draft = self._draft(square, with_n=True)
            choose_essential_clues(draft, self.solver, prefer_facing=self.solver is WITHOUT_TRIES)
            for _ in range(2 if draft.clue_count >= self.clue_floor else 0):
                draft.givens = []
                draft.add_givens(self.solver)
                draft.drop_spare_givens(self.solver)
                yield draft

    def _square(self, with_n: bool) -> Grid:
        if self.layout.box or not self.few_givens:
            return random_square(self.layout, self.rng, self.budget)
        moves = _MOVES_FOR_NO_GIVENS if self.no_givens else _MOVES_FOR_FEW_GIVENS
        clues = partial(self._offered_clues, with_n=with_n)
        return square_needing_few_givens(
            self.layout, self.solver, clues, moves, self.rng, self.budget
        )

    def _offered_clues(self, square: Grid, with_n: bool) -> list[int]:
        """The clues that a draft starts from. Most omit clues of n, which give a line away."""
        n = self.layout.size
        clues = list(clues_of(square, n))
        if not with_n and n in clues:
            for slot in [slot for slot, clue in enumerate(clues) if clue == n]:
                for each in self._group_of(slot):
                    clues[each] = 0
        return clues

    def _draft(self, square: Grid, with_n: bool) -> Draft:
        """A draft that prints every offered clue, and no given yet."""
        clues = self._offered_clues(square, with_n)
        groups = sorted({self._group_of(slot) for slot, clue in enumerate(clues) if clue})
        self.rng.shuffle(groups)
        if self.solver is WITHOUT_TRIES and not self._chooses_clues_first:
            # Try first to drop the clues that allow few orders. They are the most helpful, and
            # with them left in, more drafts would come out medium.
            n = self.layout.size
            groups.sort(
                key=lambda group: (
                    self.rng.uniform(1, 2)
                    * min(table(n, clues[slot], None).total for slot in group)
                )
            )
        cells = range(0 if self.no_givens else len(square))
        return Draft(self.layout, square, groups, cells, groups, [], self.rng, self.budget)

    def _group_of(self, slot: int) -> SlotGroup:
        if not self.symmetric:
            return (slot,)
        return tuple(sorted((slot, half_turn_slot(slot, self.layout.size))))

    @property
    def clue_floor(self) -> int:
        """The fewest clues that thinning leaves."""
        n = self.layout.size
        if self.layout.box:
            return n // 2
        return {Level.EASY: 2 * n, Level.EXPERT: n}.get(self.level, 2 * n - 2)

    def _needs_every_clue(self, puzzle: Puzzle) -> bool:
        clues = puzzle.clues
        for slot in (slot for slot, clue in enumerate(clues) if clue):
            self.budget.spend()
            without = replace(puzzle, clues=(*clues[:slot], 0, *clues[slot + 1 :]))
            if count_solutions(without, _SEARCH_BUDGET).count != 2:
                return False
        return True
