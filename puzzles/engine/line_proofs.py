"""Writing out why a line fails: what a supposed height forces in it, then a count or a few cases.

The techniques decide quickly whether a line fails. This slower work is done only for the steps
that someone will read, and looks for the shortest way to say why.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzles.engine.candidates import Candidate, State, union
from puzzles.engine.count_reasons import spell_count
from puzzles.engine.line_counting import Cells, cases_of, failing_splits
from puzzles.engine.lines import Line
from puzzles.engine.rules import seen
from puzzles.engine.steps import DeadEnd, Reason, Step, Supposition, Technique


class _Single(NamedTuple):
    depth: int
    height: int
    hidden: bool


class _Partial(NamedTuple):
    """A line part filled: its candidates along the sightline, and the depths still blank."""

    line: Line
    cells: Cells
    blanks: frozenset[int]

    def place(self, depth: int, height: int) -> "_Partial":
        bit = 1 << height - 1
        cells = tuple(bit if at == depth else left & ~bit for at, left in enumerate(self.cells))
        return _Partial(self.line, cells, self.blanks - {depth})

    def singles(self) -> Iterator[_Single]:
        for depth in sorted(self.blanks):
            if self.cells[depth].bit_count() == 1:
                yield _Single(depth, self.cells[depth].bit_length(), hidden=False)
        for height in range(len(self.cells), 0, -1):
            places = [depth for depth, left in enumerate(self.cells) if left >> height - 1 & 1]
            if len(places) == 1 and places[0] in self.blanks:
                yield _Single(places[0], height, hidden=True)

    def after(self, singles: Sequence[_Single]) -> "_Partial | None":
        """The line with these placed in turn, or None if one of them is not forced by then."""
        partial = self
        for single in singles:
            if single not in partial.singles():
                return None
            partial = partial.place(single.depth, single.height)
        return partial


def refute(line: Line, state: State, candidate: Candidate) -> Supposition:
    """Why a candidate fails, where counting or cases have found that it does."""
    cell, height = candidate
    return _suppose(_partial(line, state), line.sightline.index(cell), height, may_split=True)


def why_no_order(line: Line, state: State) -> DeadEnd:
    """The dead end of a line that a count or cases have found to fail as it stands."""
    partial = _partial(line, state)
    end = _miscount(partial) or _cases(partial) or _cases(partial, fewest=1)
    assert end
    return end


def _partial(line: Line, state: State) -> _Partial:
    blanks = (d for d, cell in enumerate(line.sightline) if line.layout.is_open(state, cell))
    return _Partial(line, line.candidates(line.view(state)), frozenset(blanks))


def _suppose(partial: _Partial, depth: int, height: int, may_split: bool) -> Supposition:
    chain, end = _follow(partial.place(depth, height), may_split)
    return Supposition(partial.line.sightline[depth], height, chain, end)


def _follow(start: _Partial, may_split: bool) -> tuple[tuple[Step, ...], DeadEnd]:
    """Follow singles as far as they go, then keep those that make the argument shortest."""
    partial, singles = start, list[_Single]()
    proofs = []
    while True:
        if end := _no_room(partial) or _miscount(partial):
            proofs.append((list(singles), end))
        if (end and end.kind != "line") or not (single := next(partial.singles(), None)):
            break
        singles.append(single)
        partial = partial.place(single.depth, single.height)
    # Cases are also plainer than a count that could only point to its longest rise.
    hard_to_check = all("longest-rise" in (r.kind for r in end.reasons) for _chain, end in proofs)
    if may_split and hard_to_check and (end := _cases(partial)):
        proofs = [(singles, end)]
    singles, end = min(proofs, key=lambda proof: len(proof[0]) + _weight(proof[1]))
    for single in singles[::-1]:
        fewer = [other for other in singles if other != single]
        if without := start.after(fewer):
            other = _cases(without) if end.cases else _no_room(without) or _miscount(without)
            if other and _weight(other) <= _weight(end):
                singles, end = fewer, other
    return tuple(_step(start.line, single) for single in singles), end


def _weight(end: DeadEnd) -> int:
    """About how many sentences a dead end takes, with more for those that are hard to check."""
    extra = {
        "seen": 0,
        "tall-in-run": 2,
        "long-run": 2,
        "too-short": 3,
        "one-of": 2,
        "longest-rise": 9,
    }
    cases = sum(2 + len(case.chain) + _weight(case.dead_end) for case in end.cases)
    return cases + sum(extra.get(reason.kind, 1) for reason in end.reasons)


def _step(line: Line, single: _Single) -> Step:
    cell = line.sightline[single.depth]
    placements = ((cell, single.height),)
    if single.hidden:
        return Step(Technique.HIDDEN_SINGLE, (), line.cells, placements, houses=(line.as_house,))
    return Step(Technique.NAKED_SINGLE, (), (cell,), placements)


def _no_room(partial: _Partial) -> DeadEnd | None:
    line, cells, _blanks = partial
    if 0 in cells:
        return DeadEnd("cell", (line.sightline[cells.index(0)],))
    if missing := line.layout.options & ~union(cells):
        return DeadEnd("height", line.cells, line.as_house, number=missing.bit_length())
    return None


def _miscount(partial: _Partial) -> DeadEnd | None:
    """The simpler count, of those that fail at the line's one or two clues."""
    line, ends = partial.line, []
    for slot, clue in zip(line.slots, line.clues, strict=True):
        sightline = line.layout.geometry.sightlines[slot]
        order = [line.sightline.index(cell) for cell in sightline]
        cells = tuple(partial.cells[depth] for depth in order)
        blanks = {depth for depth, own in enumerate(order) if own in partial.blanks}
        heights = tuple(0 if d in blanks else left.bit_length() for d, left in enumerate(cells))
        if not blanks and seen(heights) != clue:
            return DeadEnd("clue", sightline, line.as_house, (slot,), seen(heights), heights)
        if spelled := spell_count(cells, blanks, clue):
            reasons = tuple(
                Reason(kind, tuple(sightline[depth] for depth in depths), about)
                for kind, depths, about in spelled[1]
            )
            ends.append(
                DeadEnd("line", sightline, line.as_house, (slot,), spelled[0], heights, reasons)
            )
    return min(ends, key=_weight, default=None)


def _cases(partial: _Partial, fewest: int = 2) -> DeadEnd | None:
    line, ends = partial.line, list[DeadEnd]()
    for split in failing_splits(partial.cells, line.clues, fewest):
        options = sorted(cases_of(partial.cells, split), key=lambda case: line.sightline[case[0]])
        if len(ends) == 2 or (ends and len(options) > len(ends[0].cases)):
            break
        cases = tuple(_suppose(partial, *option, may_split=False) for option in options)
        ends.append(DeadEnd("line", line.cells, line.as_house, line.slots, cases=cases))
    return min(ends, key=_weight, default=None)
