"""The boards that lessons use. It imports no Django, as they are made in a worker."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from play.learn.answers import Answer, answers_to
from puzzles.engine import (
    GenerationError,
    Grid,
    Level,
    Position,
    Puzzle,
    Technique,
    position_needing,
    step_screens,
)
from puzzles.engine.positions import sketch
from puzzles.engine.ruleset import Ruleset

_SPARE_SEEDS = 8
_SHORT_ARGUMENT = 6  # screens
_SUBTLE_REASONS = {"too-short", "one-of", "longest-rise", "crowded"}
_RARE = {  # A position for one of these takes a second or more to find, so fewer are compared.
    Technique.NAKED_PAIR,
    Technique.HIDDEN_PAIR,
    Technique.FEW_ORDERS,
    Technique.NAKED_TRIPLE,
    Technique.HIDDEN_TRIPLE,
    Technique.FISH,
    Technique.LONG_TRY,
}


@dataclass(frozen=True, slots=True)
class Sample:
    puzzle: Puzzle
    solution: Grid


@dataclass(frozen=True, slots=True)
class Exercise:
    position: Position
    answers: tuple[Answer, ...]


def sample(rules: Ruleset, number: int) -> Sample:
    """An easy puzzle with every clue, so that there is a view from each side of each line."""
    made = sketch(rules, Level.EASY, Random(f"rules:{number}"), every_clue=True)
    return Sample(made.puzzle, made.solution)


def example(technique: Technique, number: int) -> Position:
    return max(_positions(technique, f"example:{number}", 6), key=_clarity)


def exercise(technique: Technique, number: int) -> Exercise:
    """Take the emptier of two positions, since a nearly full board leaves nothing to look for."""
    position = min(_positions(technique, f"practice:{number}", 2), key=_filled)
    return Exercise(position, answers_to(position))


def _positions(technique: Technique, seed: str, count: int) -> list[Position]:
    """Find up to `count` positions. The search from one seed can fail, so spare seeds are tried."""
    count = max(1, count // 3) if technique in _RARE else count
    found: list[Position] = []
    for index in range(count + _SPARE_SEEDS):
        with suppress(GenerationError):
            found.append(position_needing(technique, f"{seed}:{index}"))
        if len(found) == count:
            break
    return found


def _filled(position: Position) -> int:
    return sum(map(bool, position.grid))


def _clarity(position: Position) -> tuple[int, ...]:
    """Scores an example. The best is short and plain, and does a lot on a fairly empty board."""
    step = position.step
    filled = _filled(position)
    roomy = 2 * filled < len(position.grid)
    effect = min(3, len(step.placements) + len(step.removals))
    excess = max(0, len(step_screens(position.puzzle, step)) - _SHORT_ARGUMENT)
    reasons = {reason.kind for each in step.suppositions for reason in each.dead_end.reasons}
    typical = -abs(len(step.chain) - 2), -abs(step.order_count - 2)
    return -excess, reasons.isdisjoint(_SUBTLE_REASONS), roomy, *typical, effect, -filled
