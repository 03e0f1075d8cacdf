"""Counting and cases: suppose a candidate, and show that its line could not meet a clue."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from puzzles.engine.candidates import Candidate, Mask, State, bits
from puzzles.engine.line_counting import (
    Cells,
    Split,
    failing_splits,
    fails,
    follow_singles,
    placed,
    split_fails,
)
from puzzles.engine.line_proofs import refute
from puzzles.engine.lines import Line
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import Argument, ClueSet, needed_in_line

_COST_OF_CASES = 12


class Miscount(Argument):
    """Counting: with this height in any of these cells, one clue sees too many or too few.

    Put the height in its cell, and fill in whatever that forces in the same line. Some buildings
    are now sure to be seen, and others are sure to be hidden. If more are sure to be seen than the
    clue says, or too few are left that could be, then the height cannot stand there.
    """

    def __init__(self, technique: Technique, line: Line, clears: Mask) -> None:
        self.technique, self.line, self.clears = technique, line, clears

    def holds(self, state: State, wanted: Mask) -> bool:
        line = self.line
        cells = line.candidates(line.view(state))
        candidates = line.layout.listed(wanted & state)
        return all(self._fails(_supposing(line, cells, candidate)) for candidate in candidates)

    def _fails(self, supposed: Cells) -> bool:
        return fails(supposed, self.line.clues)

    def premise(self, state: State, wanted: Mask, history: Sequence[Mask], free: Mask) -> Mask:
        return needed_in_line(self.line, state, history, free, lambda s: self.holds(s, wanted))

    def step(self, state: State, wanted: Mask) -> Step:
        line = self.line
        removals = line.layout.listed(state & self.clears & wanted)
        suppositions = tuple(refute(line, state, candidate) for candidate in removals)
        end = suppositions[0].dead_end
        return Step(
            self.technique,
            line.slots,
            line.cells,
            removals=removals,
            houses=(line.as_house,),
            would_see=end.number if end.slots else 0,
            candidates=line.layout.notes(state, line.cells),
            suppositions=suppositions,
        )


class Cases(Miscount):
    """Line orders, argued by cases: a candidate fails in each of two or three ways to go on.

    Suppose the candidate, and fill in what that forces in its line. Then take a cell with at most
    three heights left, or a height with at most three cells. One of those must be right, so if each
    of them fails by counting, at either clue, the candidate was wrong.
    """

    def __init__(self, line: Line, clears: Mask, split: Split) -> None:
        super().__init__(Technique.LINE_ORDERS, line, clears)
        self.split = split

    @property
    def cost(self) -> int:
        return _COST_OF_CASES

    def _fails(self, supposed: Cells) -> bool:
        settled = follow_singles(supposed)
        return settled is None or split_fails(settled, self.line.clues, self.split)


def counting(technique: Technique, clue_set: ClueSet, state: State) -> Iterator[Miscount]:
    """All of counting, or the part of it that one of its two named cases covers."""
    layout, n = clue_set.layout, clue_set.layout.size
    for line in clue_set.one_clue_lines:
        blanks = (state & line.flags).bit_count()
        if not blanks or (technique is Technique.ALREADY_SEEN and blanks == n):
            continue
        failing = miscounted(line, line.view(state))
        tallest = n - 1 if technique is Technique.ALREADY_SEEN else n
        shortest = n if technique is Technique.TALLEST_SPOT else 1
        for height in range(tallest, shortest - 1, -1) if failing else ():
            if places := failing & layout.options << layout.house_field(line.house, height):
                yield Miscount(technique, line, layout.spread(places))


def cases(clue_set: ClueSet, state: State) -> Iterator[Cases]:
    for line in clue_set.lines:
        if state & line.flags:
            yield from cases_in(line, line.view(state))


@lru_cache(maxsize=1 << 14)
def miscounted(line: Line, view: int) -> Mask:
    """The candidates of a line with one clue that fail by counting."""
    failing = 0
    for mask, supposed in _suspects(line, view):
        if fails(supposed, line.clues):
            failing |= mask
    return failing


@lru_cache(maxsize=1 << 11)
def cases_in(line: Line, view: int) -> list[Cases]:
    found = []
    for mask, supposed in _suspects(line, view):
        settled = follow_singles(supposed)
        if settled and (split := next(failing_splits(settled, line.clues), None)):
            found.append(Cases(line, mask, split))
    return found


def _suspects(line: Line, view: int) -> Iterator[tuple[Mask, Cells]]:
    """Each candidate that no order of the line uses, and the line with it supposed.

    A candidate that some order uses cannot be shown to fail, so it is not worth counting.
    """
    layout = line.layout
    if unused := view & ~line.view(line.narrow(view << line.offset)):
        cells = line.candidates(view)
        for bit in bits(unused << line.offset):
            yield layout.twins[bit], _supposing(line, cells, layout.candidate[bit])


def _supposing(line: Line, cells: Cells, candidate: Candidate) -> Cells:
    return placed(cells, line.sightline.index(candidate[0]), candidate[1])
