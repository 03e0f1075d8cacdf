"""What every technique shares: the clues that it reads, and the argument that it makes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from puzzles.engine.candidates import Candidate, Layout, Mask, State, bits, layout
from puzzles.engine.lines import Line, lines_of, one_clue_lines_of
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Step, Technique


class ClueSet:
    """The clues around a grid, and its solution if that is known.

    The solution never changes what is deduced. It only saves time: supposing a cell's true height
    cannot lead to a contradiction, so the tries skip those heights.
    """

    def __init__(self, layout: Layout, clues: Sequence[int], solution: State = 0) -> None:
        self.layout, self.clues, self.solution = layout, clues, solution
        self.patterns: dict[Technique, list[Pattern]] = {}  # a cache for `edges.from_edge`

    @classmethod
    def of(cls, puzzle: Puzzle, solution: Sequence[int] = ()) -> "ClueSet":
        shape = layout(puzzle.size, puzzle.box)
        return cls(shape, puzzle.clues, shape.state_of(solution) if solution else 0)

    @cached_property
    def lines(self) -> list[Line]:
        return lines_of(self.layout, self.clues)

    @cached_property
    def one_clue_lines(self) -> list[Line]:
        return one_clue_lines_of(self.layout, self.clues)


class Argument:
    """A technique applied in one place. It is cheap to make, and becomes a `Step` on demand."""

    technique: Technique
    clears: Mask  # the bits that it takes from a state
    placements: tuple[Candidate, ...] = ()

    @property
    def cost(self) -> int:
        """Its share of a puzzle's effort, where a single is 1."""
        return COSTS[self.technique]

    def holds(self, state: State, wanted: Mask) -> bool:
        """Whether it would still clear `wanted` on a board with more candidates."""
        raise NotImplementedError

    def premise(self, state: State, wanted: Mask, history: Sequence[Mask], free: Mask) -> Mask:
        """The candidates that must have been ruled out before it can clear `wanted`.

        `history` lists what each earlier argument cleared. Where several sets of removals would
        do, this prefers those in `free`, which are needed anyway, and then the earliest.
        """
        raise NotImplementedError

    def step(self, state: State, wanted: Mask) -> Step:
        """The deduction as it reads on this board, removing no more than `wanted`."""
        raise NotImplementedError


COSTS = {
    Technique.CLUE_OF_1: 1,
    Technique.CLUE_OF_N: 1,
    Technique.FACING_CLUES: 1,
    Technique.NAKED_SINGLE: 1,
    Technique.HIDDEN_SINGLE: 1,
    Technique.TOO_CLOSE: 1,
    Technique.LAST_CELLS: 2,
    Technique.SECOND_TALLEST: 3,
    Technique.POINTING: 3,
    Technique.NAKED_PAIR: 4,
    Technique.HIDDEN_PAIR: 5,
    Technique.TALLEST_SPOT: 4,
    Technique.ALREADY_SEEN: 4,
    Technique.COUNTING: 4,
    Technique.NAKED_TRIPLE: 8,
    Technique.HIDDEN_TRIPLE: 10,
    Technique.SHORT_TRY: 20,
    Technique.FISH: 30,
    Technique.LONG_TRY: 50,
}


class Pattern(Argument):
    """A fixed argument: the step `outline` holds once the candidates `absent` are ruled out."""

    def __init__(self, layout: Layout, outline: Step, absent: Mask = 0) -> None:
        self.layout, self.outline, self.absent = layout, outline, absent
        self.technique, self.placements = outline.technique, outline.placements
        kept = layout.start ^ layout.mask(outline.removals)
        for cell, height in outline.placements:
            kept = layout.place(kept, cell, height)
        self.clears = layout.start ^ kept

    def holds(self, state: State, wanted: Mask) -> bool:
        return not state & self.absent

    def premise(self, state: State, wanted: Mask, history: Sequence[Mask], free: Mask) -> Mask:
        return self.layout.spread(self.absent)

    def step(self, state: State, wanted: Mask) -> Step:
        layout, outline = self.layout, self.outline
        if self.placements:
            new = tuple(p for p in self.placements if layout.is_open(state, p[0]))
            return replace(outline, placements=new)
        removals = layout.listed(state & self.clears & wanted)
        trimmed = removals != layout.listed(state & self.clears)
        read = {cell for cell, _height in removals + layout.listed(layout.spread(self.absent))}
        if outline.technique is not Technique.TOO_CLOSE:
            read.update(outline.cells)
        notes = layout.notes(state, read)
        return replace(outline, removals=removals, trimmed=trimmed, candidates=notes)


def matching(patterns: Iterable[Pattern], state: State) -> Iterator[Pattern]:
    return (p for p in patterns if state & p.clears and not state & p.absent)


def needed_in_line(
    line: Line, state: State, history: Sequence[Mask], free: Mask, holds: Callable[[State], bool]
) -> Mask:
    """The removals in `history` that an argument about one line cannot do without.

    This puts each removed candidate back, the latest first, and leaves it there if the argument
    still `holds`. Those in `free` stay out, since they are gone whatever this argument needs.
    """
    needed = 0
    for cleared in reversed(history):
        for bit in bits(line.view(cleared & ~free)):
            candidate = line.layout.twins[line.offset + bit]
            if holds(state | candidate):
                state |= candidate
            else:
                needed |= candidate
    return needed


class Use(NamedTuple):
    """An argument, and the part of what it clears that matters."""

    argument: Argument
    wanted: Mask


class Trail:
    """Arguments applied one after another, which can be cut down to those that a goal needs."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.history: list[Mask] = []
        self._made: list[tuple[Argument, State]] = []

    def apply(self, argument: Argument, wanted: Mask = -1) -> None:
        if cleared := self.state & argument.clears & wanted:
            self._made.append((argument, self.state))
            self.history.append(cleared)
            self.state ^= cleared

    def needed_for(
        self, goal: Mask, earlier: Sequence[Mask] = (), free: Mask = 0
    ) -> tuple[list[Use], Mask]:
        """The arguments that clear `goal`, in order, and all that they and it rest on."""
        uses = []
        for index in reversed(range(len(self._made))):
            if wanted := self.history[index] & goal:
                argument, state = self._made[index]
                history = [*earlier, *self.history[:index]]
                goal |= argument.premise(state, wanted, history, goal | free)
                uses.append(Use(argument, wanted))
        return uses[::-1], goal


def steps_of(uses: Iterable[Use], state: State) -> list[Step]:
    """Word each argument for the board that the ones before it leave."""
    steps = []
    for argument, wanted in uses:
        steps.append(argument.step(state, wanted))
        state &= ~(argument.clears if argument.placements else wanted)
    return steps
