"""Singles: a cell with one height left, or a height with one cell left in a house.

Every cell holds some height, so a cell with one candidate takes it: a naked single. Every house
holds each height, so a height that fits only one of its cells goes there: a hidden single.
"""

from collections.abc import Iterator, Sequence

from puzzles.engine.candidates import Field, Layout, Mask, State
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import Argument, ClueSet

_NAMED_BY_HOUSE = {"diagonal": Technique.DIAGONAL_SINGLE, "region": Technique.REGION_SINGLE}


class Single(Argument):
    def __init__(self, layout: Layout, state: State, field: Field) -> None:
        self.layout, self.field = layout, field
        self.bit = field + (state >> field & layout.options).bit_length() - 1
        hidden = layout.house_of(field)
        self.technique = Technique.NAKED_SINGLE
        if hidden:
            kind = layout.geometry.houses[hidden[0]].kind
            self.technique = _NAMED_BY_HOUSE.get(kind, Technique.HIDDEN_SINGLE)
        self.placements = (layout.candidate[self.bit],)
        self.clears = layout.start ^ layout.after_placing[self.bit]

    def holds(self, state: State, wanted: Mask) -> bool:
        return (state >> self.field & self.layout.options).bit_count() == 1

    def premise(self, state: State, wanted: Mask, history: Sequence[Mask], free: Mask) -> Mask:
        return self.layout.spread(self.layout.options << self.field ^ 1 << self.bit)

    def step(self, state: State, wanted: Mask) -> Step:
        layout, (cell, _) = self.layout, self.placements[0]
        grid = layout.grid_of(state)
        rivals = layout.options << self.field ^ 1 << self.bit
        if about := layout.house_of(self.field):
            houses = [layout.geometry.houses[about[0]]]
        else:  # the last blank of a house needs no other reason
            houses = [
                house
                for house in layout.geometry.houses
                if cell in house.cells and sum(not grid[c] for c in house.cells) == 1
            ]
        cells = houses[0].cells if houses else (cell, *layout.geometry.peers[cell])
        uses_notes = bool(layout.state_of(grid) & rivals)
        return Step(
            self.technique,
            cells=tuple(c for c in cells if houses or c == cell or grid[c]),
            placements=self.placements,
            houses=tuple(houses[:1]),
            uses_notes=uses_notes,
            candidates=layout.notes(state, cells if houses else [cell]) if uses_notes else (),
        )


def singles(clue_set: ClueSet, state: State) -> Iterator[Single]:
    """Naked singles, then hidden ones. No field of the state may be exhausted."""
    layout = clue_set.layout
    return (Single(layout, state, field) for field in layout.fields(layout.at_most(state, 1)))
