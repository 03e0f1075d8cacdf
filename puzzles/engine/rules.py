"""The rules, checked directly. No solver is involved, so this can check the solvers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.ruleset import Ruleset
from puzzles.engine.ways import Sight, heights_in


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


def visible(rules: Ruleset, line: Iterable[int]) -> tuple[int, ...]:
    """The heights that are taller than all in front of them. Blanks and parks hide nothing."""
    found, top, tallest = [], 0, rules.tallest
    for symbol in line:
        if top < symbol <= tallest:
            found.append(top := symbol)
    return tuple(found)


def readings(rules: Ruleset, line: Iterable[int]) -> tuple[int, ...]:
    """The numbers that a clue of this line could be."""
    return rules.clue_kind.readings(visible(rules, line))


def clues_of(grid: Sequence[int], rules: Ruleset) -> tuple[int, ...]:
    """A true clue for every slot of a full grid. Where there are several, it is the first."""
    lines = rules.geometry.sightlines
    return tuple(readings(rules, [grid[cell] for cell in line])[0] for line in lines)


def faults(puzzle: Puzzle, grid: Sequence[int]) -> list[Fault]:
    """Every rule that a board breaks. Blanks break none, and only a full line misses a clue."""
    rules, shape = puzzle.rules, puzzle.geometry
    count, last = puzzle.size**2, rules.symbols[-1]
    if len(grid) != count or not all(0 <= symbol <= last for symbol in grid):
        raise ValueError(f"a board of this puzzle is {count} heights from 0 to {last}")
    found = []
    for cell, given in enumerate(puzzle.givens):
        if given and grid[cell] not in (0, given):
            text = _("{cell} is given as {height}")
            text = _("{cell} is given as a park") if given == rules.park else text
            found.append(
                Fault("given", (cell,), (), text.format(cell=shape.cell_name(cell), height=given))
            )
    for house in shape.houses:
        for symbol in rules.symbols:
            cells = tuple(cell for cell in house.cells if grid[cell] == symbol)
            if len(cells) > rules.times_in_a_house(symbol):
                text = _("{house} holds {height} more than once")
                text = _("{house} holds too many parks") if symbol == rules.park else text
                found.append(
                    Fault("repeat", cells, (), text.format(house=house.name, height=symbol))
                )
    for slot, (clue, line) in enumerate(zip(puzzle.clues, shape.sightlines, strict=True)):
        symbols = [grid[cell] for cell in line]
        if clue and all(symbols) and clue not in (read := readings(rules, symbols)):
            text = rules.clue_kind.missed().format(*read, clue=shape.clue_name(slot), wanted=clue)
            found.append(Fault("clue", line, (slot,), text))
    return found


def impossible_clues(puzzle: Puzzle, grid: Sequence[int]) -> list[Fault]:
    """The clues of unfinished lines that no order of a line's missing symbols would meet."""
    rules, shape, found = puzzle.rules, puzzle.geometry, []
    for slot, (clue, line) in enumerate(zip(puzzle.clues, shape.sightlines, strict=True)):
        symbols = tuple(grid[cell] for cell in line)
        lacking = {s: rules.times_in_a_house(s) - symbols.count(s) for s in rules.symbols}
        if not clue or all(symbols) or min(lacking.values()) < 0:
            continue
        missing = tuple(symbol for symbol, times in lacking.items() for _time in range(times))
        sights = _possible_sights(symbols, missing, 0, rules.tallest)
        each = [rules.clue_kind.readings(heights_in(sight)) for sight in sights]
        if clue in (possible := {reading for read in each for reading in read}):
            continue
        if len(each[0]) > 1:
            text = _("{clue} is {wanted}, and no reading of it can come true")
        elif clue > max(possible):
            text = _("{clue} wants {wanted} and can see at most {most}")
        elif clue < min(possible):
            text = _("{clue} wants {wanted} and will see at least {least}")
        else:
            text = _("{clue} wants {wanted} and can only see more or fewer")
        name = shape.clue_name(slot)
        text = text.format(clue=name, wanted=clue, most=max(possible), least=min(possible))
        found.append(Fault("clue", line, (slot,), text))
    return found


@lru_cache(maxsize=4096)
def _possible_sights(
    symbols: tuple[int, ...], missing: tuple[int, ...], in_front: int, tallest: int
) -> set[Sight]:
    """What could be seen of these cells behind the height `in_front`, once they are filled."""
    if not symbols:
        return {0}
    found = set[Sight]()
    for symbol in [symbols[0]] if symbols[0] else set(missing):
        left = list(missing)
        if not symbols[0]:
            left.remove(symbol)
        is_seen = in_front < symbol <= tallest
        behind = _possible_sights(
            symbols[1:], tuple(left), symbol if is_seen else in_front, tallest
        )
        found |= {sight | is_seen << symbol - 1 for sight in behind}
    return found


def is_solved(puzzle: Puzzle, grid: Sequence[int]) -> bool:
    return all(grid) and not faults(puzzle, grid)
