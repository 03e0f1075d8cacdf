"""The rules, checked directly. No solver is involved, so this can check the solvers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from puzzles.engine.geometry import Cell, Slot, geometry
from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle


@dataclass(frozen=True, slots=True)
class Fault:
    """One way in which a board breaks the rules. `text` is a clause, such as a list item."""

    kind: Literal["given", "repeat", "clue"]
    cells: tuple[Cell, ...]
    slots: tuple[Slot, ...]
    text: str


def seen(heights: Iterable[int]) -> int:
    """How many buildings are taller than all in front of them."""
    count = tallest = 0
    for height in heights:
        if height > tallest:
            count, tallest = count + 1, height
    return count


def clues_of(grid: Sequence[int], size: int) -> tuple[int, ...]:
    """What every slot sees of a full grid."""
    return tuple(seen(grid[cell] for cell in line) for line in geometry(size).sightlines)


def faults(puzzle: Puzzle, grid: Sequence[int]) -> list[Fault]:
    """Every rule that a board breaks. Blanks break none, and only a full line misses a clue."""
    n, shape = puzzle.size, puzzle.geometry
    if len(grid) != n * n or not all(0 <= height <= n for height in grid):
        raise ValueError(f"a board of this puzzle is {n * n} heights from 0 to {n}")
    found = []
    for cell, given in enumerate(puzzle.givens):
        if given and grid[cell] not in (0, given):
            text = _("{cell} is given as {height}").format(cell=shape.cell_name(cell), height=given)
            found.append(Fault("given", (cell,), (), text))
    for house in shape.houses:
        for height in range(1, n + 1):
            cells = tuple(cell for cell in house.cells if grid[cell] == height)
            if len(cells) > 1:
                text = _("{house} holds {height} more than once")
                text = text.format(house=house.name, height=height)
                found.append(Fault("repeat", cells, (), text))
    for slot, (clue, line) in enumerate(zip(puzzle.clues, shape.sightlines, strict=True)):
        heights = [grid[cell] for cell in line]
        if clue and all(heights) and seen(heights) != clue:
            text = _("{clue} wants {wanted} and sees {seen}")
            text = text.format(clue=shape.clue_name(slot), wanted=clue, seen=seen(heights))
            found.append(Fault("clue", line, (slot,), text))
    return found


def impossible_clues(puzzle: Puzzle, grid: Sequence[int]) -> list[Fault]:
    """The clues of unfinished lines that no order of a line's missing heights would meet."""
    shape, found = puzzle.geometry, []
    for slot, (clue, line) in enumerate(zip(puzzle.clues, shape.sightlines, strict=True)):
        heights = tuple(grid[cell] for cell in line)
        placed = [height for height in heights if height]
        if not clue or len(placed) == len(line) or len(set(placed)) < len(placed):
            continue
        counts = _possible_counts(heights, frozenset(range(1, puzzle.size + 1)) - set(placed), 0)
        if clue in counts:
            continue
        if clue > max(counts):
            text = _("{clue} wants {wanted} and can see at most {most}")
        elif clue < min(counts):
            text = _("{clue} wants {wanted} and will see at least {least}")
        else:
            text = _("{clue} wants {wanted} and can only see more or fewer")
        name = shape.clue_name(slot)
        text = text.format(clue=name, wanted=clue, most=max(counts), least=min(counts))
        found.append(Fault("clue", line, (slot,), text))
    return found


@lru_cache(maxsize=4096)
def _possible_counts(heights: tuple[int, ...], missing: frozenset[int], tallest: int) -> set[int]:
    """How many of these cells could be seen behind `tallest`, once the blanks are filled."""
    if not heights:
        return {0}
    return {
        count + (height > tallest)
        for height in ([heights[0]] if heights[0] else missing)
        for count in _possible_counts(heights[1:], missing - {height}, max(tallest, height))
    }


def is_solved(puzzle: Puzzle, grid: Sequence[int]) -> bool:
    return all(grid) and not faults(puzzle, grid)
