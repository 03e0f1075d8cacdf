"""Rotations and mirrors, which change how a puzzle looks and nothing else."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from math import isqrt

from puzzles.engine.geometry import Box, Regions, Slot, geometry
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.ruleset import numbered_in_order


def orientations(puzzle: Puzzle) -> list[Puzzle]:
    """The puzzle, then its rotations and mirrors: eight in all, or four if its boxes are oblong."""
    slots = len(puzzle.clues)
    return [
        replace(puzzle, clues=numbers[:slots], givens=numbers[slots:], regions=regions or None)
        for numbers, regions in zip(_turned(puzzle), _turned_regions(puzzle), strict=True)
    ]


def fingerprint(puzzle: Puzzle) -> str:
    """A digest shared with its rotations and mirrors. It is stored, so it must never change."""
    numbers, regions = min(zip(_turned(puzzle), _turned_regions(puzzle), strict=True))
    rows, columns = puzzle.box or (0, 0)
    if puzzle.rules.parts:
        rules = (puzzle.parks, int(puzzle.diagonals), puzzle.clue)
        text = ",".join(map(str, (*rules, *numbers, *regions)))
    else:
        text = "".join(map(str, numbers))
    return sha256(f"{puzzle.size}:{rows}x{columns}:{text}".encode()).hexdigest()


def answer_key(solution: Sequence[int]) -> str:
    """A digest that a filled grid shares with its eight rotations and mirrors, whatever its boxes.

    It is stored, so it must never change.
    """
    size = isqrt(len(solution))
    if size * size != len(solution) or not all(1 <= height <= size for height in solution):
        raise ValueError("an answer is n × n heights from 1 to n")
    first = min([solution[cell] for cell in source] for source in _rearrangements(size, None))
    return sha256(f"answer:{''.join(map(str, first))}".encode()).hexdigest()


def half_turn_slot(slot: Slot, size: int) -> Slot:
    """The slot that takes this one's place when the page is turned upside down."""
    side, position = divmod(slot, size)
    return geometry(size).facing(side * size + size - 1 - position)


def _turned(puzzle: Puzzle) -> list[tuple[int, ...]]:
    """The clues and then the givens, in each orientation."""
    numbers = puzzle.clues + puzzle.givens
    return [tuple([numbers[at] for at in order]) for order in _orders(puzzle.size, puzzle.box)]


def _turned_regions(puzzle: Puzzle) -> list[Regions]:
    """The regions in each orientation, or an empty tuple for each."""
    regions = puzzle.regions
    return [
        numbered_in_order(tuple(regions[cell] for cell in source)) if regions else ()
        for source in _rearrangements(puzzle.size, puzzle.box)
    ]


@cache
def _orders(size: int, box: Box | None) -> list[list[int]]:
    lines = geometry(size, box).sightlines
    slot_of = {line: slot for slot, line in enumerate(lines)}
    return [
        [slot_of[tuple(source[cell] for cell in line)] for line in lines]
        + [len(lines) + cell for cell in source]
        for source in _rearrangements(size, box)
    ]


@cache
def _rearrangements(n: int, box: Box | None) -> list[list[int]]:
    """For each orientation, the cell that moves to each cell."""
    oblong = box is not None and box[0] != box[1]
    return [
        [row * down + column * across for row in rows for column in columns]
        for down, across in ([(n, 1)] if oblong else [(n, 1), (1, n)])
        for rows in (range(n), range(n)[::-1])
        for columns in (range(n), range(n)[::-1])
    ]
