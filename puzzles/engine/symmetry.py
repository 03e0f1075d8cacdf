"""Rotations and mirrors, which change how a puzzle looks and nothing else."""

from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from math import isqrt

from puzzles.engine.geometry import Box, Slot, geometry
from puzzles.engine.puzzle import Puzzle


def orientations(puzzle: Puzzle) -> list[Puzzle]:
    """The puzzle, then its rotations and mirrors: eight in all, or four if its boxes are oblong."""
    slots = len(puzzle.clues)
    return [
        Puzzle(puzzle.size, numbers[:slots], numbers[slots:], puzzle.box)
        for numbers in _turned(puzzle)
    ]


def fingerprint(puzzle: Puzzle) -> str:
    """A digest shared with its rotations and mirrors. It is stored, so it must never change."""
    digits = "".join(map(str, min(_turned(puzzle))))
    rows, columns = puzzle.box or (0, 0)
    return sha256(f"{puzzle.size}:{rows}x{columns}:{digits}".encode()).hexdigest()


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


@cache
def _orders(size: int, box: Box | None) -> list[list[int]]:
    lines = geometry(size, box).sightlines
    slot_of = {line: slot for slot, line in enumerate(lines)}
    return [
        [slot_of[tuple(source[cell] for cell in line)] for line in lines]
        + [len(lines) + cell for cell in source]
        for source in _rearrangements(size, box)
    ]


def _rearrangements(n: int, box: Box | None) -> Iterator[list[int]]:
    """For each orientation, the cell that moves to each cell."""
    oblong = box is not None and box[0] != box[1]
    for down, across in [(n, 1)] if oblong else [(n, 1), (1, n)]:
        for rows in (range(n), range(n)[::-1]):
            for columns in (range(n), range(n)[::-1]):
                yield [row * down + column * across for row in rows for column in columns]
