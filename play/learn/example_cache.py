"""Caching the lessons' boards. There is a fixed number of them, so the work is bounded."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec
from django.core.cache import cache
from django.http import Http404, HttpRequest

from play.learn import examples
from play.learn.examples import Exercise, Sample
from play.web.engine_jobs import run_shared_job
from puzzles import engine
from puzzles.engine import Position, Puzzle, Technique, fingerprint
from puzzles.engine.ruleset import Ruleset
from puzzles.models import Embargo

EXERCISES = 40  # for each technique
_KEPT_FOR = 90 * 24 * 60 * 60
_STAND_INS = 3

Subject = TypeVar("Subject", Technique, Ruleset)
Made = TypeVar("Made", Sample, Position, Exercise)


def sample(request: HttpRequest, rules: Ruleset) -> Sample:
    return _supply(request, examples.sample, Sample, rules, 1)


def example(request: HttpRequest, technique: Technique) -> Position:
    return _supply(request, examples.example, Position, technique, 1)


def exercise(request: HttpRequest, technique: Technique, number: int) -> Exercise:
    if not 1 <= number <= EXERCISES:
        raise Http404
    return _supply(request, examples.exercise, Exercise, technique, number)


def _supply(
    request: HttpRequest,
    make: Callable[[Subject, int], Made],
    kind: type[Made],
    subject: Subject,
    number: int,
) -> Made:
    """Get a board from the cache, or make it.

    There are few small puzzles, so it may by chance be under embargo. Then another seed is used.
    """
    for seed in range(number, number + _STAND_INS * EXERCISES, EXERCISES):
        key = f"lesson:{engine.VERSION}:{make.__name__}:{subject}:{seed}".replace(" ", "")
        made = None
        with suppress(msgspec.DecodeError):  # not kept yet, or kept in an earlier release's shape
            made = msgspec.json.decode(cache.get(key, b""), type=kind)
        if made is None:
            made = run_shared_job(request, key, partial(make, subject, seed))
            cache.set(key, msgspec.json.encode(made), _KEPT_FOR)
        if not Embargo.objects.holds(fingerprint(_puzzle_of(made))):
            return made
    raise Http404


def _puzzle_of(made: Sample | Position | Exercise) -> Puzzle:
    return made.position.puzzle if isinstance(made, Exercise) else made.puzzle
