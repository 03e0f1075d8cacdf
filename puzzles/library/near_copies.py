"""Keeping the engine from solving a secret puzzle for somebody who types in a near-copy of it.

A refusal tells them that they came close, so it must not be easy to earn by guessing. Each test
here passes only for someone who has most of the puzzle's numbers, or its whole answer, already.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from puzzles.engine import puzzle as engine
from puzzles.engine.rules import readings
from puzzles.engine.symmetry import answer_key, orientations
from puzzles.models import Embargo, Puzzle, playing

Numbers = set[tuple[int, int]]
"""Clues and givens, each with its place. The cells are numbered on from the slots."""

_SHARE = 3 / 4  # of a secret's numbers, which a near-copy keeps
_FEWEST = 4  # fewer than this could be hit upon
_TRUE_FOR_A_SLIP = 6  # a near-copy may have one false number for this many that it keeps


class NearCopyError(ValueError):
    """The same words for every secret and every likeness, so that they tell no more than needed."""

    def __init__(self) -> None:
        super().__init__(
            _(
                "This is too like a puzzle that is being played against the clock: a daily, a "
                "race, a set, or an unfinished game of your own. It opens when that is over."
            )
        )


def embargoed() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(fingerprint__in=Embargo.objects.in_force().values("fingerprint"))


def secrets_from(user_id: int | None) -> QuerySet[Puzzle]:
    """What the engine must not solve for a player. Nothing is kept from a puzzle's own setter."""
    if user_id is None:
        return embargoed()
    own = playing.usage.set_by(user_id).values("fingerprint")
    held = embargoed().exclude(fingerprint__in=own)
    timed = playing.usage.being_timed_for(user_id)
    return Puzzle.objects.filter(Q(pk__in=held.values("pk")) | Q(pk__in=timed.values("pk")))


def refuse_numbers(value: engine.Puzzle, secrets: QuerySet[Puzzle]) -> None:
    """Refuse a secret with a few numbers dropped, or true ones added, under whatever rules."""
    turned = [numbers_of(each) for each in orientations(replace(value, box=None))]
    for secret in secrets.filter(size=value.size).exclude(solution=""):
        printed = numbers_of(secret.value)
        if any(_is_near(typed, printed, secret) for typed in turned):
            raise NearCopyError


def refuse_answer(solution: engine.Grid, secrets: QuerySet[Puzzle]) -> None:
    """Refuse a puzzle whose one solution is a secret's, whatever its clues."""
    if not all(map(_has_few_answers, secrets.filter(answer_key=answer_key(solution)))):
        raise NearCopyError


def numbers_of(value: engine.Puzzle) -> Numbers:
    return {(place, number) for place, number in enumerate(value.clues + value.givens) if number}


def _is_near(typed: Numbers, printed: Numbers, secret: Puzzle) -> bool:
    kept = len(typed & printed)
    if kept < min(len(printed), max(_FEWEST, ceil(_SHARE * len(printed)))):
        return False
    if _has_few_answers(secret):
        clues_added = sum(place < 4 * secret.size for place, _number in typed - printed)
        if clues_added + len(printed) - kept > 1:
            return False
    return len(typed - set(_true_of(secret))) <= kept // _TRUE_FOR_A_SLIP


def _true_of(secret: Puzzle) -> Iterator[tuple[int, int]]:
    """Every clue and given that its answer bears out."""
    rules, answer = secret.value.rules, secret.solution_grid
    for slot, line in enumerate(rules.geometry.sightlines):
        yield from ((slot, clue) for clue in readings(rules, [answer[cell] for cell in line]))
    yield from enumerate(answer, 4 * secret.size)


def _has_few_answers(secret: Puzzle) -> bool:
    """With about a hundred answers in all, unrelated puzzles often have the same one."""
    return secret.size < 5 or (secret.size == 5 and secret.value.diagonals)
