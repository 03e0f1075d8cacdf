"""Both parks: what singles do for a height, where each house has two parks.

A house that has both its parks has no room for a third, so its other cells are buildings. And if
only two cells of a house can be parks, both of them are.
"""

from collections.abc import Iterator

from puzzles.engine.candidates import State
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import ClueSet, Pattern


def both_parks(clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    layout = clue_set.layout
    park = layout.rules.park
    for house in layout.geometry.houses if layout.rules.parks == 2 else ():
        places = tuple(cell for cell in house.cells if state >> layout.bit(cell, park) & 1)
        sure = tuple(cell for cell in places if layout.heights(state, cell) == 1 << park - 1)
        if len(sure) == 2 < len(places):
            removals = tuple((cell, park) for cell in house.cells if cell not in sure)
            outline = Step(Technique.BOTH_PARKS, (), sure, (), removals, (house,))
            yield Pattern(layout, outline, layout.rivals((cell, park) for cell in sure))
        elif len(places) == 2:
            elsewhere = layout.mask((cell, park) for cell in house.cells if cell not in places)
            for cell in (cell for cell in places if cell not in sure):
                outline = Step(Technique.BOTH_PARKS, (), places, ((cell, park),), (), (house,))
                yield Pattern(layout, outline, elsewhere)
