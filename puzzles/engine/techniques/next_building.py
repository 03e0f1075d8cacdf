"""Next building: what can stand in the first blank from a clue, once all in front of it is known.

A building there that is taller than all in front is seen, straight after those that are seen
already. So some way of meeting the clue must begin with just those heights. A taller height with
which no way begins cannot stand there. Plain lines do not use this: counting does it for them.
"""

from collections.abc import Iterator

from puzzles.engine.bitsets import union
from puzzles.engine.candidates import State, layout_cache
from puzzles.engine.lines import Line
from puzzles.engine.rules import visible
from puzzles.engine.steps import Step, Technique
from puzzles.engine.techniques.argument import ClueSet, Pattern
from puzzles.engine.ways import Sight


def next_building(technique: Technique, clue_set: ClueSet, state: State) -> Iterator[Pattern]:
    rules = clue_set.layout.rules
    if not rules.has_plain_lines and technique == rules.clue_kind.opening:
        for line in clue_set.one_clue_lines:
            if (pattern := next_building_in(line, state)) and state & pattern.clears:
                yield pattern


def next_building_in(line: Line, state: State) -> Pattern | None:
    known: list[int] = []
    for cell in line.sightline:
        symbols = line.layout.heights(state, cell)
        if symbols.bit_count() != 1:
            return _after(line, tuple(known))
        known.append(symbols.bit_length())
    return None


@layout_cache(1 << 12)
def _after(line: Line, known: tuple[int, ...]) -> Pattern:
    """A step's `cells` run from the clue to the blank, and its `heights` are those known."""
    layout, rules = line.layout, line.layout.rules
    seen: Sight = union(1 << height - 1 for height in visible(rules, known))
    top, cells = seen.bit_length(), line.sightline[: len(known) + 1]
    rests = [s ^ seen for s in rules.sights.get(line.clues[0], ()) if s & (1 << top) - 1 == seen]
    allowed = {(rest & -rest).bit_length() for rest in rests}
    removals = tuple((cells[-1], h) for h in range(top + 1, rules.tallest + 1) if h not in allowed)
    technique = Technique(rules.clue_kind.opening)
    outline = Step(technique, line.slots, cells, (), removals, heights=known)
    return Pattern(layout, outline, layout.rivals(zip(cells, known, strict=False)))
