"""Seeded puzzles and boards for the engine's tests."""

from dataclasses import replace
from functools import cache
from random import Random

from puzzles.engine import Level, Puzzle, Variant, generate
from puzzles.engine.budget import Budget
from puzzles.engine.candidates import layout
from puzzles.engine.rules import clues_of
from puzzles.engine.squares import random_square

SHELVES = [(str(v), size, str(level)) for v in Variant for size in v.sizes for level in Level]
SMALL_SHAPES = [(4, None), (5, None), (6, None), (6, (2, 3))]


def made(variant, size, level, seed=0, givens="auto"):
    return _made(variant, size, level, seed, givens)  # one cache entry, however it is asked for


@cache
def _made(variant, size, level, seed, givens):
    return generate(variant, size, level, seed=seed, givens=givens)


def scattered(size, box, seed, clues=0.6, givens=0.1):
    """Random parts of a random square, and the square. It may have other solutions too."""
    rng = Random(f"{size}:{box}:{seed}")
    square = random_square(layout(size, box), rng, Budget(1000))
    edge = tuple(clue * (rng.random() < clues) for clue in clues_of(square, size))
    return Puzzle(size, edge, tuple(h * (rng.random() < givens) for h in square), box), square


def spoiled(puzzle, seed):
    """With one clue set at random, which often leaves no solution."""
    rng, clues = Random(seed), list(puzzle.clues)
    clues[rng.randrange(len(clues))] = rng.randint(1, puzzle.size)
    return replace(puzzle, clues=tuple(clues))


def each_without_one(puzzle, part):
    """The puzzle less each one of its "clues" or "givens"."""
    values = getattr(puzzle, part)
    for index, value in enumerate(values):
        if value:
            yield replace(puzzle, **{part: (*values[:index], 0, *values[index + 1 :])})


def printed(values):
    return sum(map(bool, values))
