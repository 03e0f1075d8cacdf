"""Choosing the clues of a sudoku so that, without any one of them, it has a second solution.

Searching for that second solution is slow at 9×9, so it is built instead. Each clue is chosen
together with an alternative: another filled grid, which differs from the answer in a few cells and
agrees with every other clue. If none of those cells is a given, only that clue tells the two apart.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from puzzles.engine.bitsets import bits, union
from puzzles.engine.candidates import Layout
from puzzles.engine.puzzle import Grid
from puzzles.engine.rules import clues_of
from puzzles.engine.squares import fits_other_houses, swap_between_lines, swap_heights
from puzzles.engine.thinning import Draft, SlotGroup, Solver


class Alternative(NamedTuple):
    """Where another filled grid differs from the answer, with a bit for each cell or slot."""

    cells: int
    slots: int


_WORTH_OF_A_FACING_CLUE = 9
"""How many more cells may be kept blank for the sake of a line with a clue at both ends.

Hard techniques seldom do more than medium ones unless some lines have both their clues.
"""


def choose_essential_clues(draft: Draft, solver: Solver, *, prefer_facing: bool) -> None:
    """Keep each clue that can have an alternative, and limit the cells that may be given.

    The solver finishes the draft if all those cells are given, and the clues stay essential
    whichever of them are.
    """
    every_cell = (1 << len(draft.solution)) - 1
    alternatives = _alternatives(draft)
    offered, draft.groups, draft.givens = draft.groups, [], list(bits(every_cell))
    blanks, facing = 0, draft.layout.geometry.facing

    def cost(group: SlotGroup) -> int:
        """The fewer cells must stay blank, the more room there is for further clues."""
        faced = sum(facing(slot) in other for slot in group for other in draft.groups)
        worth = _WORTH_OF_A_FACING_CLUE * faced if prefer_facing else 0
        return (choices[group].cells | blanks).bit_count() - worth

    while choices := {
        g: found for g in offered if (found := _smallest_alternatives(g, alternatives, blanks))
    }:
        group = min(choices, key=cost)
        chosen, groups, givens = choices[group], draft.groups, draft.givens
        draft.groups = [*groups, group]
        draft.givens = list(bits(every_cell ^ (blanks | chosen.cells)))
        if draft.is_finished_by(solver):
            blanks |= chosen.cells
            offered = [g for g in offered if not _mask(g) & chosen.slots]
            alternatives = [
                alternative for alternative in alternatives if not alternative.slots & _mask(group)
            ]
        else:
            draft.groups, draft.givens = groups, givens
            offered = [g for g in offered if g != group]
    draft.allowed_groups, draft.allowed_givens, draft.givens = draft.groups, draft.givens, []


def _smallest_alternatives(
    group: SlotGroup, alternatives: list[Alternative], blanks: int
) -> Alternative | None:
    """An alternative for each clue of the group, taken together. None if some clue has none."""
    cells = slots = 0
    for slot in group:
        mask = _mask(group)
        own = [alternative for alternative in alternatives if alternative.slots & mask == 1 << slot]
        if not own:
            return None
        best = min(own, key=lambda r: (r.cells & ~blanks).bit_count() + 2 * r.slots.bit_count())
        cells, slots = cells | best.cells, slots | best.slots
    return Alternative(cells, slots)


def _alternatives(draft: Draft) -> list[Alternative]:
    def differences(these: Sequence[int], those: Sequence[int]) -> int:
        return sum(1 << at for at, (a, b) in enumerate(zip(these, those, strict=True)) if a != b)

    rules = draft.layout.rules
    return [
        Alternative(
            differences(grid, draft.solution), differences(clues_of(grid, rules), draft.clues)
        )
        for grid in _one_swap_away(draft.layout, draft.solution)
    ]


def _one_swap_away(layout: Layout, solution: Grid) -> Iterator[Grid]:
    n, houses = layout.size, layout.geometry.houses
    for heights in combinations(range(1, n + 1), 2):
        cells = [cell for cell, height in enumerate(solution) if height in heights]
        while cells:
            yield (grid := swap_heights(layout, solution, cells[0], heights))
            cells = [cell for cell in cells if grid[cell] == solution[cell]]
    for first, second in (*combinations(houses[:n], 2), *combinations(houses[n : 2 * n], 2)):
        cells = list(first.cells)
        while cells:
            grid = swap_between_lines(solution, first.cells, second.cells, cells[0])
            if fits_other_houses(layout, grid):
                yield grid
            cells = [cell for cell in cells if grid[cell] == solution[cell]]


def _mask(slots: SlotGroup) -> int:
    return union(1 << slot for slot in slots)
