"""Drafts of one kind of puzzle, one after another. Most turn out too easy, and are thrown away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, repeat
from random import Random

from puzzles.engine.answers import Answer, Walk, answer_needing_few_givens
from puzzles.engine.budget import Budget
from puzzles.engine.essential_clues import choose_essential_clues
from puzzles.engine.puzzle import Level, Puzzle
from puzzles.engine.ruleset import Ruleset, Variant
from puzzles.engine.search import count_solutions
from puzzles.engine.squares import random_squares
from puzzles.engine.symmetry import half_turn_slot
from puzzles.engine.tables import table
from puzzles.engine.thinning import WITHOUT_TRIES, Draft, SlotGroup, Solver

_WALK_FOR_FEW_GIVENS = Walk(150, 1.0)  # A longer walk ends in rows that all rise, which look alike.
_WALK_FOR_NO_GIVENS = Walk(10_000, 1.0)
_WALK_THAT_OFTEN_STICKS = Walk(1_000, 2.5)  # It strays further, and starts afresh sooner.
_FIRST_LEG = Walk(3_000, 0.8, 0.3, run_up=400, is_aimed=True)  # of a walk on the largest grids
_FURTHER_LEG = _FIRST_LEG._replace(run_up=150)
_DRAFTS_PER_LEG = 2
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

    @cached_property
    def solver(self) -> Solver:
        """The solver for a first thinning, which leaves out the tries of hard and expert.

        A puzzle thinned with tries from the start needs many of them, and long ones. But where
        answers are scarce, those that need a try cannot be spared.
        """
        if self.level.rank < Level.HARD.rank or self.rules.size <= 4 or self.has_few_answers:
            return Solver.of(self.level)
        return WITHOUT_TRIES

    @property
    def _chooses_clues_first(self) -> bool:
        """Whether to build a sudoku around its clues.

        A sudoku must have several solutions without any one of its clues. Thinning gives that
        often enough by luck only at 6×6, above easy, and with no symmetry.
        """
        seldom = self.rules.size > 6 or self.symmetric or self.level is Level.EASY
        return bool(self.rules.box) and seldom and not self.no_givens

    @property
    def has_few_answers(self) -> bool:
        """Whether this is symmetric 5×5 hard, where few answers can do without a try."""
        is_plain = self.rules.variant is Variant.SKYSCRAPERS and self.no_givens
        return is_plain and self.symmetric and self.rules.size == 5 and self.level is Level.HARD

    @property
    def tries_exchanges(self) -> bool:
        """Whether exchanging a clue or a given finds an expert puzzle sooner than new drafts do."""
        if self.level is not Level.EXPERT or self._is_one_walk or self._is_seldom_expert:
            return False
        return self.rules.size >= (5 if self.rules.parts else 8)

    @property
    def _is_one_walk(self) -> bool:
        """Whether answers are so hard to find that each is sought from the one before."""
        return self.no_givens and self.rules.size > 7

    @property
    def _is_seldom_expert(self) -> bool:
        """Whether most squares have no expert puzzle at all, so that none is worth dwelling on."""
        is_small_sum = self.rules.variant is Variant.SUM and self.rules.size == 5
        return is_small_sum and self.symmetric and self.level is Level.EXPERT

    def is_hard_without_tries(self, draft: Draft) -> bool:
        needs_no_try = self.solver is WITHOUT_TRIES or draft.is_finished_by(WITHOUT_TRIES)
        return needs_no_try and not draft.is_finished_by(Solver.of(Level.MEDIUM))

    def drafts(self) -> Iterator[Draft]:
        """Drafts that `solver` finishes, and could not finish with less printed."""
        if self._chooses_clues_first:
            return self._with_clues_chosen_first()
        if self.has_few_answers:
            return self._every_thinning()
        if self._is_one_walk:
            return self._along_one_walk()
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
        answers, needs_highest = self._random_answers(), False
        while True:
            with_highest = rng.random() < _SHARE_OFFERED_HIGHEST_CLUES or needs_highest
            started = budget.used
            answer = self._improved(next(answers), with_highest)
            # A square that took long to find is used for more drafts. So is every 5×5 one,
            # or the few squares whose first draft is nearly always hard would come up too often.
            until = budget.used + 2 * (budget.used - started)
            until += _EXTRA_STEPS_AT_5_BY_5 if size == 5 and not self._is_seldom_expert else 0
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

    def _along_one_walk(self) -> Iterator[Draft]:
        """Drafts of one square tend to fail in the same way, so after a few the walk moves on."""
        answer, rng, budget = next(self._random_answers()), self.rng, self.budget
        clues = partial(self._offered_clues, with_highest=True)
        for leg in chain([_FIRST_LEG], repeat(_FURTHER_LEG)):
            answer = answer_needing_few_givens(answer, self.solver, clues, leg, rng, budget)
            is_finished = self._draft(answer, with_highest=True).is_finished_by(self.solver)
            for _ in range(_DRAFTS_PER_LEG if is_finished else 0):
                draft = self._draft(answer, with_highest=True)
                draft.drop_spare_clues(self.solver, self.clue_floor)
                yield draft

    def _every_thinning(self) -> Iterator[Draft]:
        """No draft of a square is missed, so every square that has a puzzle is equally likely."""
        for answer in self._random_answers():
            draft = self._draft(answer, with_highest=True)
            yield from draft.every_thinning(self.solver, self.clue_floor)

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
        clues = partial(self._offered_clues, with_highest=with_highest)
        return answer_needing_few_givens(
            answer, self.solver, clues, self._walk, self.rng, self.budget
        )

    @property
    def _walk(self) -> Walk:
        if not self.no_givens:
            return _WALK_FOR_FEW_GIVENS
        is_large_and_easy = self.level is Level.EASY and self.rules.size > 6
        return _WALK_THAT_OFTEN_STICKS if is_large_and_easy else _WALK_FOR_NO_GIVENS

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
            if self.level is Level.EXPERT and self.rules.size == 9 and not self.rules.box:
                groups.reverse()  # Keep them instead: loose lines make tries too long to argue.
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
