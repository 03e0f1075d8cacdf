"""Puzzles of our own making."""

import itertools
from collections import deque
from functools import cache

from puzzles import formats
from puzzles.engine.generate import generate
from puzzles.engine.positions import position_needing
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.engine.symmetry import answer_key, fingerprint
from puzzles.library import storing
from puzzles.models import Puzzle

_seeds = itertools.count(1000)
_handed_out = set()
_latest_answers = deque(maxlen=8)


@cache
def sample(size=4, level="easy", variant="skyscrapers", seed=1):
    """The same puzzle each time, with `.puzzle`, `.solution` and `.rating`."""
    made = generate(Variant(variant), size, Level(level), seed=seed)
    _handed_out.add(fingerprint(made.puzzle))
    return made


def fresh(size=4, level="easy", variant="skyscrapers", symmetric=False):
    """A puzzle that no other test has had. A race needs one, since `/open/` then refuses it.

    Its answer is not that of the last few either, so that it is dealt and drawn in its turn.
    """
    while True:
        made = generate(
            Variant(variant), size, Level(level), seed=next(_seeds), symmetric=symmetric
        )
        mark, answer = fingerprint(made.puzzle), answer_key(made.solution)
        if mark not in _handed_out and answer not in _latest_answers:
            _handed_out.add(mark)
            _latest_answers.append(answer)
            return made


@cache
def one_position(technique):
    return position_needing(technique, 1)


def text_of(made):
    return formats.write(made.puzzle, "json")


def blanks(made):
    """Each cell that a player must fill, with its height."""
    return [(cell, h) for cell, h in enumerate(made.solution) if not made.puzzle.givens[cell]]


def stored(made=None, status=Puzzle.Status.STOCK, origin=Puzzle.Origin.GENERATED):
    """A puzzle in the database: by default a fresh 4×4 easy, in stock, that could be a daily."""
    made = made or fresh(symmetric=True)
    return storing.store(made.puzzle, made.solution, made.rating, status=status, origin=origin)[0]
