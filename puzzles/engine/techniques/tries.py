"""Tries: suppose one of a cell's two heights, and if that fails the cell takes the other.

A short try follows only singles from the supposed height. A long try also follows what the clues
rule out in each line. Either one fails when a cell has no height left, a house has no room for a
height, or a line cannot meet a clue. Every step on the way was forced, so the fault lies with the
supposed height.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from puzzles.engine.bitsets import bits, union
from puzzles.engine.candidates import BROKEN, Candidate, Mask, State
from puzzles.engine.geometry import Cell
from puzzles.engine.lines import follow_lines
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import Argument, ClueSet
from puzzles.engine.techniques.chains import Chain, Links, full_and_wrong

ANY_LENGTH = 1000
"""More steps than a chain can have, since each one rules out a candidate."""


class Try(Argument):
    def __init__(
        self, technique: Technique, clue_set: ClueSet, state: State, trial: Candidate
    ) -> None:
        self.technique, self.clue_set, self.state, self.trial = technique, clue_set, state, trial
        layout, (cell, height) = clue_set.layout, trial
        other = (layout.heights(state, cell) ^ 1 << height - 1).bit_length()
        self.placements = ((cell, other),)
        self.clears = layout.start ^ layout.place(layout.start, cell, other)

    @classmethod
    def along(cls, chain: Chain) -> "Try":
        technique = Technique.SHORT_TRY if chain.kind is Links.SINGLES else Technique.LONG_TRY
        attempt = cls(technique, chain.clue_set, chain.start, chain.trial)
        attempt.chain = chain
        return attempt

    @cached_property
    def chain(self) -> Chain:
        kind = Links.SINGLES if self.technique is Technique.SHORT_TRY else Links.EXACT
        chain = Chain.follow(self.clue_set, self.state, self.trial, kind, ANY_LENGTH)
        assert chain, "a try that failed once must fail again"
        return chain

    @cached_property
    def cost(self) -> int:
        return super().cost + 2 * sum(use.argument.cost for use in self.chain.links)

    def holds(self, state: State, wanted: Mask) -> bool:
        two_left = self.clue_set.layout.heights(state, self.trial[0]).bit_count() == 2
        return two_left and self.chain.holds(state)

    def premise(self, state: State, wanted: Mask, history: Sequence[Mask], free: Mask) -> Mask:
        layout, (cell, _) = self.clue_set.layout, self.trial
        others = (layout.options ^ layout.heights(self.state, cell)) << layout.bit(cell, 1)
        others = layout.spread(others)
        free |= others
        needed = self.chain.premise(history, free) & ~self.state | others
        # The chain relies on whatever was gone, but may well rule out some of that by itself.
        removed = union(history) & ~free
        for cleared in reversed(history):
            for candidate in layout.listed(cleared & needed & ~free):
                fewer = needed & ~layout.mask([candidate])
                if self.chain.holds(state | removed & ~fewer):
                    needed = fewer
        return needed

    def step(self, state: State, wanted: Mask) -> Step:
        links, end = self.chain.written(state)
        changed = [self.trial[0], *(c for s in links for c, _ in s.placements + s.removals)]
        read = (cell for link in links if link.houses for cell in link.houses[0].cells)
        return Step(
            self.technique,
            tuple(dict.fromkeys([*(slot for link in links for slot in link.slots), *end.slots])),
            tuple(dict.fromkeys([*changed, *end.cells])),
            self.placements,
            heights=(self.trial[1],),
            chain=links,
            dead_end=end,
            candidates=self.clue_set.layout.notes(state, {*changed, *read, *end.cells}),
        )


def tries(
    technique: Technique, clue_set: ClueSet, state: State, within: Mask = -1
) -> Iterator[Try]:
    """Every try that fails, among the cells whose flags are `within`."""
    layout = clue_set.layout
    # When a try does not fail, a try of any height that it placed cannot fail either.
    cannot_fail = 0
    for bit in _trials(clue_set, state, within):
        if cannot_fail >> bit & 1:
            continue
        if outcome := _outcome(technique, clue_set, state & layout.after_placing[bit]):
            cannot_fail |= outcome & layout.options * ((layout.flags & ~outcome) >> layout.size)
        else:
            yield Try(technique, clue_set, state, layout.candidate[bit])


def tries_in(cell: Cell, technique: Technique, clue_set: ClueSet, state: State) -> Iterator[Try]:
    """The tries of one cell that fail, without using singles that the board already had."""
    layout = clue_set.layout
    unaided = state ^ layout.at_most(state, 1)
    for each in tries(technique, clue_set, state, 1 << layout.bit(cell, 1) + layout.size):
        if not _outcome(technique, clue_set, layout.place(unaided, *each.trial)):
            yield each


def argued(attempt: Try, longest: int) -> Try | None:
    """The same try with no bare count of orders, if a chain of at most `longest` steps is found."""
    kind = Links.SINGLES if attempt.technique is Technique.SHORT_TRY else Links.ARGUED
    chain = Chain.follow(attempt.clue_set, attempt.state, attempt.trial, kind, longest)
    return Try.along(chain) if chain and len(chain.links) <= longest else None


def _outcome(technique: Technique, clue_set: ClueSet, state: State) -> State:
    if technique is Technique.LONG_TRY:
        return follow_lines(clue_set.layout, clue_set.lines, state)
    state = clue_set.layout.follow_singles(state)
    return BROKEN if not state or full_and_wrong(clue_set, state) else state


def _trials(clue_set: ClueSet, state: State, within: Mask) -> Iterator[int]:
    """The candidates of the cells that have two, less the solution's own, which cannot fail."""
    layout = clue_set.layout
    flags = layout.undecided(state, 2) & layout.cell_fields & within
    return bits(state & layout.options * (flags >> layout.size) & ~clue_set.solution)
