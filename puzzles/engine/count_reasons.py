"""Why a clue sees too many or too few, as short reasons that a person can check one by one.

`count_range` only says that a count fails. These functions spell the count out. They take
the candidates of a line, nearest the clue first, and name cells by their depth from the clue.
"""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from puzzles.engine.candidates import bits, union
from puzzles.engine.line_counting import Cells, count_range
from puzzles.engine.steps import ReasonKind


class DepthReason(NamedTuple):
    """A `Reason` whose cells are still depths."""

    kind: ReasonKind
    depths: tuple[int, ...] = ()
    heights: tuple[int, ...] = ()


Spelled = tuple[int, list[DepthReason]]
"""The nearest that the clue can come to its number, and the reasons for that."""


# The plainest count is tried first, in which the cell of each building seen is known.
_RUNS_ALLOWED: list[list[ReasonKind]] = [[], ["tall-in-run"], ["tall-in-run", "long-run"]]


def spell_count(cells: Cells, blanks: Collection[int], clue: int) -> Spelled | None:
    """Why the clue cannot be met, or None if counting does not show that."""
    for length in range(2, len(cells)):
        if (tallest := union(cells[:length]).bit_length()) < length:
            return 0, [DepthReason("crowded", tuple(range(length)), (tallest,))]
    for allowed in _RUNS_ALLOWED:
        if len(seen := list(_surely_seen(cells, blanks, allowed))) > clue:
            return len(seen), seen
    counts = count_range(cells)
    if counts and counts[-1] < clue:
        return _too_few(cells, blanks, clue) or _longest_rise(cells)
    return None


def _lowest(heights: int) -> int:
    return (heights & -heights).bit_length()


def _surely_seen(
    cells: Cells, blanks: Collection[int], runs: Collection[ReasonKind]
) -> Iterator[DepthReason]:
    """One reason for each building that the clue is sure to see.

    Walk from the clue, keeping the greatest height that the cells counted so far could have. Later
    cells can hide behind that height until one of them is at least as tall, or until there are
    more cells than there are heights to hide. By then another building has been seen. The tallest
    is seen as well, if none of the cells counted could be it. `runs` are the reasons allowed for
    a building whose exact cell is not known.
    """
    n, cover, start = len(cells), 0, 0
    for depth, heights in enumerate(cells):
        lowest, run = _lowest(heights), tuple(range(start, depth + 1))
        if cover == n or (lowest < cover and depth < cover):
            continue
        if lowest >= union(cells[:depth]).bit_length():
            yield DepthReason("cell-seen" if depth in blanks else "seen", (depth,), (lowest,))
        elif lowest >= cover and "tall-in-run" in runs:
            yield DepthReason("tall-in-run", run, (cover, lowest))
        elif "long-run" in runs:
            yield DepthReason("long-run", run, (cover,))
        else:
            continue
        cover, start = union(cells[: depth + 1]).bit_length(), depth + 1
    if cover < n:
        places = tuple(depth for depth, heights in enumerate(cells) if heights >> n - 1)
        yield DepthReason("tallest-seen", places, (n,))


def _too_few(cells: Cells, blanks: Collection[int], clue: int) -> Spelled | None:
    """Set aside the candidates that would be hidden, and count what is left.

    A cell shows at most one building. So does a height, and so does a run of cells whose heights
    cannot rise. If a few of these take in every candidate that could be seen, the clue sees no more
    than their number.
    """
    n = len(cells)
    last_tallest = max(depth for depth, heights in enumerate(cells) if heights >> n - 1)
    hiding = [DepthReason("too-short")]
    hiding += [
        DepthReason("cell-hides" if depth in blanks else "hides", (depth,), (_lowest(heights),))
        for depth, heights in enumerate(cells[:last_tallest])
    ]
    kind: ReasonKind = "tallest-within" if last_tallest in blanks else "tallest-hides"
    # Reasons are dropped from the front below, so the plainest go last, where they tend to stay.
    hiding.sort(key=lambda reason: reason.kind == "hides")
    hiding.append(DepthReason(kind, (last_tallest,), (n,)))
    for summed in (_by_cells, _by_heights, _by_runs, _by_cells_and_heights):
        if not (found := summed(_visible(cells, hiding), clue)):
            continue
        for reason in list(hiding):
            fewer = [other for other in hiding if other != reason]
            if shorter := summed(_visible(cells, fewer), clue):
                hiding, found = fewer, shorter
        return found[0], sorted(hiding, key=lambda reason: reason.depths) + found[1]
    return None


def _visible(cells: Cells, hiding: list[DepthReason]) -> list[int]:
    """The candidates that none of these reasons hides."""
    visible = list(cells)
    for kind, depths, heights in hiding:
        if kind == "too-short":
            visible = [left & -1 << depth for depth, left in enumerate(visible)]
            continue
        for behind in range(depths[0] + 1, len(cells)):
            visible[behind] &= -1 << heights[0]
        if kind == "tallest-within":  # any other height there would have the tallest in front
            visible[depths[0]] &= 1 << heights[0] - 1
    return visible


def _by_cells(visible: list[int], clue: int) -> Spelled | None:
    depths = tuple(depth for depth, heights in enumerate(visible) if heights)
    return (len(depths), [DepthReason("only", depths)]) if len(depths) < clue else None


def _by_heights(visible: list[int], clue: int) -> Spelled | None:
    heights = tuple(bit + 1 for bit in bits(union(visible)))
    return (len(heights), [DepthReason("only", (), heights)]) if len(heights) < clue else None


def _by_runs(visible: list[int], clue: int) -> Spelled | None:
    runs: list[list[int]] = []
    depths = tuple(depth for depth, heights in enumerate(visible) if heights)
    for depth in depths:
        if runs and visible[depth].bit_length() <= _lowest(visible[runs[-1][-1]]):
            runs[-1].append(depth)
        else:
            runs.append([depth])
    shared = [DepthReason("one-of", tuple(run)) for run in runs if len(run) > 1]
    return (len(runs), [DepthReason("only", depths), *shared]) if len(runs) < clue else None


def _by_cells_and_heights(visible: list[int], clue: int) -> Spelled | None:
    several = [depth for depth, heights in enumerate(visible) if heights & heights - 1]
    for size in range(1, clue):
        for chosen in combinations(several, size):
            rest = union(heights for depth, heights in enumerate(visible) if depth not in chosen)
            if size + rest.bit_count() < clue:
                heights = tuple(bit + 1 for bit in bits(rest))
                return size + len(heights), [DepthReason("only", chosen, heights)]
    return None


def _longest_rise(cells: Cells) -> Spelled:
    """The reading that sees most, for the rare count that no set of cells and heights sums up."""
    best: dict[int, tuple[tuple[int, int], ...]] = {0: ()}  # by the tallest so far: what was seen
    for depth, heights in enumerate(cells):
        readings = [
            (max(tallest, bit + 1), (*seen, (depth, bit + 1)) if bit >= tallest else seen)
            for tallest, seen in best.items()
            for bit in bits(heights)
            if bit + 1 != tallest and max(tallest, bit + 1) > depth
        ]
        best = dict(sorted(readings, key=lambda reading: len(reading[1])))
    depths, rise = zip(*best[len(cells)], strict=True)
    return len(rise), [DepthReason("longest-rise", depths, rise)]
