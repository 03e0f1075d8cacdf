"""Puzzles of our own making."""

import itertools
from functools import cache

from puzzles import formats
from puzzles.engine.generate import generate
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.engine.symmetry import fingerprint
from puzzles.library import storing
from puzzles.models import Puzzle

_seeds = itertools.count(1000)
_handed_out = set()


@cache
def sample(size=4, level="easy", variant="skyscrapers", seed=1):
    """The same puzzle each time, with `.puzzle`, `.solution` and `.rating`."""
    made = generate(Variant(variant), size, Level(level), seed=seed)
    _handed_out.add(fingerprint(made.puzzle))
    return made


def fresh(size=4, level="easy", variant="skyscrapers"):
    """A puzzle that no other test has had. A race needs one, since `/open/` then refuses it."""
    while True:
        made = generate(Variant(variant), size, Level(level), seed=next(_seeds))
        if (mark := fingerprint(made.puzzle)) not in _handed_out:
            _handed_out.add(mark)
            return made


def text_of(made):
    return formats.write(made.puzzle, "json")


def blanks(made):
    """Each cell that a player must fill, with its height."""
    return [(cell, h) for cell, h in enumerate(made.solution) if not made.puzzle.givens[cell]]


def stored(made=None, status=Puzzle.Status.STOCK, origin=Puzzle.Origin.GENERATED):
    """A puzzle in the database: by default a fresh 4×4 easy, in stock."""
    made = made or fresh()
    return storing.store(made.puzzle, made.solution, made.rating, status=status, origin=origin)[0]
