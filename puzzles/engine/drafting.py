"""Drafts of one kind of puzzle, one after another. Most turn out too easy, and are thrown away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from random import Random

from puzzles.engine.answers import Answer, Walk, answer_needing_few_givens
from puzzles.engine.budget import Budget
from puzzles.engine.essential_clues import choose_essential_clues
from puzzles.engine.puzzle import Level, Puzzle
from puzzles.engine.ruleset import Ruleset
from puzzles.engine.search import count_solutions
from puzzles.engine.squares import random_squares
from puzzles.engine.symmetry import half_turn_slot
from puzzles.engine.tables import table
from puzzles.engine.thinning import WITHOUT_TRIES, Draft, SlotGroup, Solver

_WALK_FOR_FEW_GIVENS = Walk(150, 1.0)  # A longer walk ends in rows that all rise, which look alike.
_WALK_FOR_NO_GIVENS = Walk(10_000, 1.0)
_WALK_THAT_OFTEN_STICKS = Walk(1_000, 2.5)  # It strays further, and starts afresh sooner.
_SHARE_OFFERED_HIGHEST_CLUES = 0.4
_EXTRA_STEPS_AT_5_BY_5 = 200
_SPARE_CLUES_WITH_MANY_GIVENS = 6
_SEARCH_BUDGET = 5_000


@dataclass(frozen=True)
class Drafter:
    rules: Ruleset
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
        return WITHOUT_TRIES if has_tries and self.rules.size > 4 else Solver.of(self.level)

    @property
    def _chooses_clues_first(self) -> bool:
        """Whether to build a sudoku around its clues.

        A sudoku must have several solutions without any one of its clues. Thinning gives that
        often enough by luck only at 6×6, above easy, and with no symmetry.
        """
        seldom = self.rules.size > 6 or self.symmetric or self.level is Level.EASY
        return bool(self.rules.box) and seldom and not self.no_givens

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
        if self.rules.box and not self._chooses_clues_first and not self._needs_every_clue(puzzle):
            return None
        return puzzle

    def _with_givens_chosen_first(self) -> Iterator[Draft]:
        size, rng, budget = self.rules.size, self.rng, self.budget
        answers, needs_highest = self._random_answers(), self.no_givens and size > 7
        while True:
            with_highest = rng.random() < _SHARE_OFFERED_HIGHEST_CLUES or needs_highest
            started = budget.used
            answer = self._improved(next(answers), with_highest)
            # A square that took long to find is used for more drafts. So is every 5×5 one,
            # or the few squares whose first draft is nearly always hard would come up too often.
            until = budget.used + 2 * (budget.used - started)
            until += _EXTRA_STEPS_AT_5_BY_5 if size == 5 else 0
            while True:
                draft = self._draft(answer, with_highest)
                if self.no_givens and not draft.is_finished_by(self.solver):
                    needs_highest = size > 6  # A large grid may not manage without them.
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
        for answer in self._random_answers():
            draft = self._draft(answer, with_highest=True)
            choose_essential_clues(draft, self.solver, prefer_facing=self.solver is WITHOUT_TRIES)
            for _ in range(2 if draft.clue_count >= self.clue_floor else 0):
                draft.givens = []
                draft.add_givens(self.solver)
                draft.drop_spare_givens(self.solver)
                yield draft

    def _random_answers(self) -> Iterator[Answer]:
        for layout, square in random_squares(self.rules, self.rng, self.budget):
            yield Answer.read_at_random(layout, square, self.rng)

    def _improved(self, answer: Answer, with_highest: bool) -> Answer:
        if self.rules.box or not self.few_givens:
            return answer
        walk = _WALK_FOR_FEW_GIVENS
        if self.no_givens:
            is_large_and_easy = self.level is Level.EASY and self.rules.size > 6
            walk = _WALK_THAT_OFTEN_STICKS if is_large_and_easy else _WALK_FOR_NO_GIVENS
        clues = partial(self._offered_clues, with_highest=with_highest)
        return answer_needing_few_givens(answer, self.solver, clues, walk, self.rng, self.budget)

    def _offered_clues(self, answer: Answer, with_highest: bool) -> list[int]:
        """The clues that a draft starts from. Most omit the highest, which gives a line away."""
        clues, highest = answer.clues, self._clue_of_a_rising_line
        if not with_highest and highest in clues:
            for slot in [slot for slot, clue in enumerate(clues) if clue == highest]:
                for each in self._group_of(slot):
                    clues[each] = 0
        return clues

    @cached_property
    def _clue_of_a_rising_line(self) -> int | None:
        """The clue that must see every building, if this kind of clue has one."""
        everything = {(1 << self.rules.tallest) - 1}
        return next((c for c, sights in self.rules.sights.items() if sights == everything), None)

    def _draft(self, answer: Answer, with_highest: bool) -> Draft:
        """A draft that prints every offered clue, and no given yet."""
        layout, square, _ways = answer
        clues = self._offered_clues(answer, with_highest)
        groups = sorted({self._group_of(slot) for slot, clue in enumerate(clues) if clue})
        self.rng.shuffle(groups)
        is_quick = not self.few_givens and self.level is Level.HARD and self.rules.size > 6
        if is_quick and not self._chooses_clues_first:
            groups = self._of_the_loosest_lines(clues, groups)
        elif self.solver is WITHOUT_TRIES and not self._chooses_clues_first:
            # Try first to drop the clues that allow few orders. They are the most helpful, and
            # with them left in, more drafts would come out medium.
            groups.sort(
                key=lambda group: (
                    self.rng.uniform(1, 2)
                    * min(table(self.rules, clues[slot], None).total for slot in group)
                )
            )
        cells = range(0 if self.no_givens else len(square))
        return Draft(layout, square, answer.clues, groups, cells, groups, [], self.rng, self.budget)

    def _of_the_loosest_lines(self, clues: list[int], groups: list[SlotGroup]) -> list[SlotGroup]:
        """A few more clues than the floor, at both ends of the lines that allow the most orders.

        Such a draft needs more givens. But it has few clues left to test, and a line with two clues
        is quick to narrow, so it takes about half as long to make.
        """

        def orders(group: SlotGroup) -> tuple[int, int]:
            near, far = sorted((group[0], self.rules.geometry.facing(group[0])))
            return table(self.rules, clues[near], clues[far]).total, near

        wanted = (self.clue_floor + _SPARE_CLUES_WITH_MANY_GIVENS) // len(groups[0])
        return sorted(groups, key=orders)[-wanted:]

    def _group_of(self, slot: int) -> SlotGroup:
        if not self.symmetric:
            return (slot,)
        return tuple(sorted((slot, half_turn_slot(slot, self.rules.size))))

    @property
    def clue_floor(self) -> int:
        """The fewest clues that thinning leaves. Further houses and richer clues need fewer."""
        rules, n = self.rules, self.rules.size
        has_more_houses = len(rules.geometry.houses) > 2 * n
        if self.level is Level.EASY and not rules.box:
            return n if has_more_houses else 2 * n
        has_richer_clues = len(rules.sights) > n  # They can be more numbers than a count can.
        if has_more_houses or has_richer_clues:
            return n // 2
        return n if self.level is Level.EXPERT else 2 * n - 2

    def _needs_every_clue(self, puzzle: Puzzle) -> bool:
        clues = puzzle.clues
        for slot in (slot for slot, clue in enumerate(clues) if clue):
            self.budget.spend()
            without = replace(puzzle, clues=(*clues[:slot], 0, *clues[slot + 1 :]))
            if count_solutions(without, _SEARCH_BUDGET).count != 2:
                return False
        return True
