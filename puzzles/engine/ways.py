"""Why a line cannot meet a clue of any kind, argued from the ways in which the clue can be met.

A *way* is a set of heights that the clue may see: 9 as a sum in a 5×5 is 4+5 or 1+3+5. The
candidates show some heights to be seen and others to be hidden, which sets most ways aside. If at
most three are left, each is tried against the candidates, and the clue fails if none of them fits.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Literal

from puzzles.engine.bitsets import bits, union
from puzzles.engine.reasons import Cells, DepthReason, Spelled

Sight = int
"""The heights that a clue sees, with bit h - 1 for height h. They rise, so that is their order."""

Readings = Callable[[Sequence[int]], tuple[int, ...]]
Bound = Literal["exactly", "at least", "at most", "neither"]

MOST_WAYS = 3


@cache
def heights_in(sight: Sight) -> tuple[int, ...]:
    return tuple(bit + 1 for bit in bits(sight))


def possible_firsts(cells: Cells, parks: int) -> int:
    """The heights that the first building could have: only parks may lie in front of it."""
    park, found = 1 << len(cells) - parks, 0
    for heights in cells[: parks + 1]:
        found |= heights
        if not heights & park:
            break
    return found & ~park


def no_way_fits(cells: Cells, parks: int, sights: Collection[Sight]) -> bool:
    if not all(any(_misfits(cells, parks, sight)) for sight in sights):
        return False
    return len(sights) <= MOST_WAYS or len(_left(sights, *_known(cells, parks))) <= MOST_WAYS


def spell_ways(
    cells: Cells, parks: int, sights: Collection[Sight], clue: int, readings: Readings
) -> Spelled | None:
    """What `no_way_fits` found, with no fact that does not shorten the argument."""
    if not no_way_fits(cells, parks, sights):
        return None
    tallest = 1 << len(cells) - parks - 1

    def length(seen: Sight, hidden: Sight) -> int:
        known, others = (seen | hidden).bit_count(), heights_in(tallest - 1 & ~seen & ~hidden)
        if ways := _left(sights, seen, hidden):
            return known + 4 * len(ways)
        bound, _heights = nearest_miss(readings, clue, heights_in(seen | tallest), others)
        return known + 2 * len(others) * (bound == "neither")  # the reader has choices to try

    seen, hidden = _known(cells, parks)
    for bit in bits(seen | hidden):
        fewer = seen & ~(1 << bit), hidden & ~(1 << bit)
        if len(_left(sights, *fewer)) <= MOST_WAYS and length(*fewer) < length(seen, hidden):
            seen, hidden = fewer
    reasons = [DepthReason("heights-seen", (), heights_in(seen))] if seen else []
    reasons += [DepthReason("heights-hidden", (), heights_in(hidden))] if hidden else []
    for way in _left(sights, seen, hidden):
        reasons += [DepthReason("way", (), heights_in(way)), next(_misfits(cells, parks, way))]
    return 0, reasons


def nearest_miss(
    readings: Readings, clue: int, sure: Collection[int], others: Collection[int]
) -> tuple[Bound, list[int]]:
    """How the heights that are `sure` to be seen miss a clue, with any choice of the `others`.

    The heights returned are the fewest or the most that could be seen, if no choice comes nearer.
    """
    fewest, most = sorted(sure), sorted({*sure, *others})
    if not others:
        return "exactly", fewest
    chosen = (some for size in range(len(others) + 1) for some in combinations(others, size))
    possible = sorted(readings(sorted({*sure, *some})) for some in chosen)
    if len({read[1:] for read in possible}) == 1:  # only the first reading depends on the choice
        if readings(fewest) == possible[0] and possible[0][0] > clue:
            return "at least", fewest
        if readings(most) == possible[-1] and possible[-1][0] < clue:
            return "at most", most
    return "neither", fewest


def _left(sights: Collection[Sight], seen: Sight, hidden: Sight) -> list[Sight]:
    return sorted((s for s in sights if s & seen == seen and not s & hidden), reverse=True)


def _known(cells: Cells, parks: int) -> tuple[Sight, Sight]:
    """The heights below the tallest that are sure to be seen, and those sure to be hidden.

    A height is seen if no taller one is a candidate in front of its last place. It is hidden if a
    cell in front of its first place must be taller, or if a taller height has no place behind that.
    """
    every_height = (1 << len(cells) - parks) - 1
    seen = hidden = 0
    for bit in range(len(cells) - parks - 1):
        taller = every_height & -2 << bit
        places = [depth for depth, heights in enumerate(cells) if heights >> bit & 1]
        if not union(cells[: places[-1]]) & taller:
            seen |= 1 << bit
        elif taller & ~union(cells[places[0] + 1 :]) or any(
            not heights & ~taller for heights in cells[: places[0]]
        ):
            hidden |= 1 << bit
    return seen, hidden


def _misfits(cells: Cells, parks: int, way: Sight) -> Iterator[DepthReason]:
    """Why the clue cannot see exactly these heights.

    Stand each of them as near the clue as it can be, behind the one before. All in front of it
    must be no taller than the one before, and the heights between the two must hide behind it.
    Standing further back would make neither any easier.
    """
    park, depth, before = 1 << len(cells) - parks, -1, 0
    for height in heights_in(way):
        places = (d for d in range(depth + 1, len(cells)) if cells[d] >> height - 1 & 1)
        if (nearest := next(places, None)) is None:
            yield DepthReason("out-of-order", (depth,), (before, height))
            return
        depth, short = nearest, (1 << before) - 1 | park
        too_tall = [d for d in range(depth) if not cells[d] & short]
        if not before and (too_tall or depth > parks):
            yield DepthReason("not-first", (), (height,))
        if exposed := (1 << height - 1) - (1 << before) & ~union(cells[depth + 1 :]):
            yield DepthReason("not-hidden", (depth,), (height, exposed.bit_length()))
        if too_tall:
            yield DepthReason("blocked", (depth, too_tall[0]), (height, before))
        if depth > before + parks:
            yield DepthReason("too-far", (depth,), (height, before))
        before = height
