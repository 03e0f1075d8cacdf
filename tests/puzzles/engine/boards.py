"""Seeded puzzles and boards for the engine's tests."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from puzzles.engine import InvalidPuzzleError, Level, Puzzle, Ruleset, Variant, generate
from puzzles.engine.budget import Budget
from puzzles.engine.candidates import layout
from puzzles.engine.rules import clues_of
from puzzles.engine.ruleset import ruleset
from puzzles.engine.squares import random_square

SHELVES = [(str(v), size, str(level)) for v in Variant for size in v.sizes for level in Level]
SMALL_SHAPES = [(4, None), (5, None), (6, None), (6, (2, 3))]


@cache
def made(variant, size, level, seed=0, givens="auto"):
    return generate(variant, size, level, seed=seed, givens=givens)


def scattered(size, box, seed, clues=0.6, givens=0.1):
    """Random parts of a random square, and the square. It may have other solutions too."""
    rng = Random(f"{size}:{box}:{seed}")
    square = random_square(layout(ruleset(size, box)), rng, Budget(1000))
    edge = tuple(clue * (rng.random() < clues) for clue in clues_of(square, ruleset(size)))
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


def random_regions(size, rng):
    """Rows, reshaped by trading cells, in a way that keeps one Latin square right in them."""
    square = random_square(layout(ruleset(size)), rng, Budget(1000))
    regions = [cell // size for cell in range(size * size)]
    for _trade in range(12 * size):
        height = rng.randint(1, size)
        first, second = rng.sample([cell for cell, h in enumerate(square) if h == height], 2)
        traded = list(regions)
        traded[first], traded[second] = regions[second], regions[first]
        with suppress(InvalidPuzzleError):
            regions = Ruleset(size, regions=tuple(traded)).regions
    return tuple(regions)
