"""The sentences, as data, that show why one line cannot meet a clue."""

from typing import Literal, NamedTuple

Cells = tuple[int, ...]
"""Each cell's candidates in a line, nearest the clue first, with bit s - 1 for symbol s."""

ReasonKind = Literal[
    # Each of these shows one building to be seen.
    "seen",  # the height in the cell tops all that could stand in front of it
    "cell-seen",  # so does this blank, which is at least the height
    "first-seen",  # the first building is seen, and only parks can keep it as far back as this
    "tall-in-run",  # not all can hide behind the first height: the last is at least the second
    "long-run",  # the cells cannot all hide behind the height: too few heights are shorter
    "tallest-seen",  # the tallest stands in one of the cells
    # Each of these shows some candidates to be hidden.
    "hides",  # the height in the cell hides every shorter one behind it
    "cell-hides",  # so does this blank, which is at least the height
    "tallest-hides",  # the tallest is in the cell, and hides all behind it
    "tallest-within",  # the tallest is in the cell or in front of it
    "too-short",  # a height cannot top more buildings than there are heights below it
    # Each of these ends a count.
    "only",  # all that is not hidden is in one of the cells, or is one of the heights
    "one-of",  # after that: the heights that could be seen in these cells never rise
    "longest-rise",  # no reading of the candidates sees more than these heights, in these cells
    "crowded",  # the cells outnumber the heights up to this one, and can hold no taller
    # Each of these narrows down the ways to meet a clue that is not a plain count.
    "heights-seen",  # nothing taller can stand in front of these heights
    "heights-hidden",  # something taller must
    "way",  # the clue may see just these heights. The next reason shows that it cannot
    "not-first",  # the first building cannot have the height
    # In these, the first height can stand no nearer than the first cell.
    "out-of-order",  # the second height is seen after it, but has no place behind that cell
    "not-hidden",  # the second height hides behind it, but has no place behind that cell
    "blocked",  # all in front are at most the second height, but the second cell cannot be
    "too-far",  # all in front are at most the second height, and too few heights are
]


class DepthReason(NamedTuple):
    """A `Reason` whose cells are still depths."""

    kind: ReasonKind
    depths: tuple[int, ...] = ()
    heights: tuple[int, ...] = ()


Spelled = tuple[int, list[DepthReason]]
"""The nearest that the clue can come to its number, and the reasons for that."""
