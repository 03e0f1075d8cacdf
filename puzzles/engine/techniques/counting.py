"""Counting: a candidate comes off if, with it in place, one clue must see too many or too few.

Put the height in its cell, and fill in whatever that forces in the same line. Some buildings are
now sure to be seen, and some cells are sure to be hidden. If more are sure to be seen than the clue
says, or too few cells are left that could be, then the height cannot stand there.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from puzzles.engine.candidates import Mask, State, bits
from puzzles.engine.counting import count_range, miscounts, suppose
from puzzles.engine.lines import Line
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import Argument, Setting


class Miscount(Argument):
    """One height fails in some cells of a line, which is seen from one clue."""

    def __init__(self, technique: Technique, line: Line, clears: Mask) -> None:
        self.technique, self.line, self.clears = technique, line, clears

    def holds(self, state: State, wanted: Mask) -> bool:
        line = self.line
        cells = line.candidates(line.view(state))
        return all(
            miscounts(cells, line.clues[0], line.sightline.index(cell), height)
            for cell, height in line.layout.listed(wanted & state)
        )

    def premise(self, state: State, wanted: Mask, history: Sequence[Mask], free: Mask) -> Mask:
        line, needed = self.line, 0
        for cleared in reversed(history):
            for bit in bits(line.view(cleared & ~free)):
                candidate = line.layout.twins[line.offset + bit]
                if self.holds(state | candidate, wanted):
                    state |= candidate
                else:
                    needed |= candidate
        return needed

    def step(self, state: State, wanted: Mask) -> Step:
        line = self.line
        removals = line.layout.listed(state & self.clears & wanted)
        cell, height = removals[0]
        supposed = suppose(line.candidates(line.view(state)), line.sightline.index(cell), height)
        counts = count_range(supposed) if supposed else ()
        return Step(
            self.technique,
            line.slots,
            line.cells,
            removals=removals,
            houses=(line.layout.geometry.houses[line.house],),
            would_see=min(counts, key=lambda count: abs(count - line.clues[0]), default=0),
        )


def counting(technique: Technique, setting: Setting, state: State) -> Iterator[Miscount]:
    """All of counting, or one of its two named cases."""
    n = setting.layout.size
    for line in setting.one_clue_lines:
        if technique is Technique.ALREADY_SEEN and state & line.flags == line.flags:
            continue
        if not state & line.flags or not (failing := miscounted(line, line.view(state))):
            continue
        for height in range(n, n - 1 if technique is Technique.TALLEST_SPOT else 0, -1):
            places = line.layout.options << line.layout.house_field(line.house, height)
            if failing & places and (height < n or technique is not Technique.ALREADY_SEEN):
                yield Miscount(technique, line, line.layout.spread(failing & places))


@lru_cache(maxsize=1 << 14)
def miscounted(line: Line, view: int) -> Mask:
    """The candidates of a line with one clue that fail by counting.

    A candidate that some order of the line uses cannot fail, so only the others are counted.
    """
    layout = line.layout
    suspects = view & ~line.view(line.narrow(view << line.offset))
    if not suspects:
        return 0
    cells, clue, failing = line.candidates(view), line.clues[0], 0
    for bit in bits(suspects):
        cell, height = layout.candidate[line.offset + bit]
        if miscounts(cells, clue, line.sightline.index(cell), height):
            failing |= layout.twins[line.offset + bit]
    return failing
