"""The chain of a try: what follows from a supposed height, a step at a time, to a dead end."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from operator import attrgetter

from puzzles.engine.candidates import Candidate, Mask, State, union
from puzzles.engine.line_counting import count_range, failing_splits
from puzzles.engine.line_proofs import why_no_order
from puzzles.engine.lines import Line
from puzzles.engine.rules import seen
from puzzles.engine.steps import DeadEnd, Step, Technique
from puzzles.engine.techniques.argument import (
    Argument,
    ClueSet,
    Pattern,
    Trail,
    Use,
    needed_in_line,
)
from puzzles.engine.techniques.counting import counting
from puzzles.engine.techniques.orders import few_orders, line_orders, ruling_out
from puzzles.engine.techniques.singles import singles


class Links(Enum):
    """What a chain may be made of."""

    SINGLES = auto()
    ARGUED = auto()  # singles, counting, and lists of at most three orders
    EXACT = auto()  # singles, and line orders however many there are


class Chain:
    """A supposed height, followed until it fails. Get one from `follow` or `replay`."""

    def __init__(self, clue_set: ClueSet, state: State, trial: Candidate, kind: Links) -> None:
        self.clue_set, self.start, self.trial, self.kind = clue_set, state, trial, kind
        self.links: list[Use] = []  # only those that the dead end needs
        self._trail = Trail(state)
        self._supposing = Pattern(clue_set.layout, Step(Technique.SHORT_TRY, placements=(trial,)))
        self._stuck_line: Line | None = None

    @classmethod
    def follow(
        cls, clue_set: ClueSet, state: State, trial: Candidate, kind: Links, most_rounds: int
    ) -> "Chain | None":
        """Follow the supposed height breadth first, so as to find the nearest dead end."""
        chain = cls(clue_set, state, trial, kind)
        round_: Sequence[Argument] = [chain._supposing]
        for _round in range(most_rounds + 1):
            if any(map(chain._breaks_board, round_)) or chain._finds_stuck_line():
                uses, _ = chain._trail.needed_for(chain._end_premise((), 0))
                chain.links = [use for use in uses if use.argument is not chain._supposing]
                return chain
            if not (round_ := chain._next_round()):
                break
        return None

    def replay(self, state: State) -> "Chain":
        """The same chain on another board, which lacks at least the candidates that it rests on.

        Such a board may have taken a link already, or fail sooner. The chain never grows.
        """
        chain = Chain(self.clue_set, state, self.trial, self.kind)
        if chain._breaks_board(chain._supposing):
            return chain
        for argument, wanted in self.links:
            if new := chain._trail.state & (argument.clears if argument.placements else wanted):
                chain.links.append(Use(argument, new))
                if chain._breaks_board(argument, new):
                    return chain
        chain._stuck_line = self._stuck_line
        return chain

    def holds(self, state: State) -> bool:
        """Whether every link, and the dead end, would hold on a board with more candidates."""
        chain = Chain(self.clue_set, state, self.trial, self.kind)
        for argument, wanted in [Use(chain._supposing, 0), *self.links]:
            if not argument.holds(chain._trail.state, wanted):
                return False
            if chain._breaks_board(argument, -1 if argument.placements else wanted):
                return True
        if (line := self._stuck_line) is None:
            return False
        if self.kind is Links.EXACT:
            return not line.count(chain._trail.state)
        return _miscounts_or_splits(line, chain._trail.state)

    def premise(self, earlier: Sequence[Mask], free: Mask) -> Mask:
        """What must be gone from the board for every link, and the dead end, to hold."""
        chain = self.replay(self.start)
        trail = chain._trail
        free |= union(trail.history)
        goal = chain._end_premise(earlier, free) | union(trail.history)
        return trail.needed_for(goal, earlier, free)[1]

    def written(self, state: State) -> tuple[tuple[Step, ...], DeadEnd]:
        """The links as steps on this board, and the dead end."""
        chain, layout = self.replay(state), self.clue_set.layout
        state, steps = layout.place(state, *self.trial), []
        for argument, wanted in chain.links:
            steps.append(replace(argument.step(state, wanted), candidates=()))
            state &= ~wanted
        if (line := chain._stuck_line) is None:
            return tuple(steps), chain._broken_board()[0]
        if self.kind is Links.EXACT:
            return tuple(steps), DeadEnd("line", line.cells, line.as_house, line.slots)
        return tuple(steps), why_no_order(line, state)

    def _next_round(self) -> Sequence[Argument]:
        clue_set, state = self.clue_set, self._trail.state
        found: list[Argument] = list(singles(clue_set, state))
        if found or self.kind is Links.SINGLES:
            return found
        if self.kind is Links.EXACT:
            return sorted(line_orders(clue_set, state), key=attrgetter("count"))
        found += sorted(
            (o for o in few_orders(clue_set, state) if o.count), key=attrgetter("count")
        )
        counted = counting(Technique.COUNTING, clue_set, state)
        return found or [miscount for miscount in counted if miscount.line.count(state)]

    def _breaks_board(self, argument: Argument, wanted: Mask = -1) -> bool:
        """Apply a link. True if a cell or height now has no room, or a full line misses a clue."""
        self._trail.apply(argument, wanted)
        state = self._trail.state
        return bool(self.clue_set.layout.exhausted(state) or full_and_wrong(self.clue_set, state))

    def _finds_stuck_line(self) -> bool:
        """Look for a line that has no order left, in a way that this kind of chain may use."""
        state = self._trail.state
        if self.kind is Links.SINGLES:
            return False
        stuck = [line for line in self.clue_set.lines if not line.count(state)]
        if self.kind is Links.ARGUED:
            counted = [line for line in stuck if _miscounts(line, state)]
            if counted or self.clue_set.layout.at_most(state, 1):
                stuck = counted  # singles are easier to follow than cases, so they come first
            else:
                stuck = [line for line in stuck if _miscounts_or_splits(line, state)]
        self._stuck_line = stuck[0] if stuck else None
        return bool(stuck)

    def _end_premise(self, earlier: Sequence[Mask], free: Mask) -> Mask:
        line, state = self._stuck_line, self._trail.state
        if line is None:
            return self._broken_board()[1]
        history = [*earlier, *self._trail.history]
        if self.kind is Links.EXACT:
            return ruling_out(line, state, None, history, free)
        test = _miscounts if _miscounts(line, state) else _miscounts_or_splits
        return needed_in_line(line, state, history, free, lambda wider: test(line, wider))

    def _broken_board(self) -> tuple[DeadEnd, Mask]:
        """The dead end that `_breaks_board` met, and what must be gone for it."""
        layout, state = self.clue_set.layout, self._trail.state
        for field in layout.fields(layout.exhausted(state)):
            if about := layout.house_of(field):
                house = layout.geometry.houses[about[0]]
                end = DeadEnd("height", house.cells, house, number=about[1])
            else:
                end = DeadEnd("cell", (layout.candidate[field][0],))
            return end, layout.spread(layout.options << field)
        line = full_and_wrong(self.clue_set, state)
        assert line
        for slot, clue in zip(line.slots, line.clues, strict=True):
            cells = layout.geometry.sightlines[slot]
            heights = tuple(layout.heights(state, cell).bit_length() for cell in cells)
            end = DeadEnd("clue", cells, line.as_house, (slot,), seen(heights), heights)
            if end.number != clue:
                break
        return end, layout.spread((line.span ^ line.view(state)) << line.offset) | line.flags


def full_and_wrong(clue_set: ClueSet, state: State) -> Line | None:
    """A line with every height placed that misses a clue."""
    for line in clue_set.lines:
        if not state & line.flags and not line.count(state):
            return line
    return None


def _miscounts(line: Line, state: State) -> bool:
    """Whether a count fails on the line as it stands, before any single is followed."""
    cells = line.candidates(line.view(state))
    ranges = map(count_range, (cells, cells[::-1]))
    return any(
        counts and clue not in counts for clue, counts in zip(line.clues, ranges, strict=False)
    )


def _miscounts_or_splits(line: Line, state: State) -> bool:
    if line.count(state):
        return False
    cells = line.candidates(line.view(state))
    return _miscounts(line, state) or any(failing_splits(cells, line.clues))
