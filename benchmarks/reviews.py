"""What a review costs, against the engine's own hint-by-hint solve of the same puzzle.

    python -m benchmarks.reviews

Each puzzle is solved twice: in the order of its hints, and row by row, which is all guesses and the
most work that a solve can ask for. It fails if any review runs out of budget.
"""

import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from statistics import median

from play.game.values import Content
from play.review import reasoning
from play.review.analysis import PlayedBoard, review, review_stalls
from play.review.timeline import Move
from puzzles.engine import Generated, Level, Variant, generate

KINDS = [
    (Variant.SKYSCRAPERS, 5, Level.EASY),
    (Variant.SKYSCRAPERS, 6, Level.HARD),
    (Variant.SKYSCRAPERS, 7, Level.EXPERT),
    (Variant.SUDOKU, 9, Level.HARD),
    (Variant.SKYSCRAPERS, 9, Level.HARD),
]
SEEDS = 3


def attempt(made: Generated, cells: Iterable[int], gap: int) -> PlayedBoard:
    """Every eighth turn is a stall."""
    moves, now = [], 0
    for index, cell in enumerate(cells):
        now += 60_000 if index % 8 == 7 else gap
        moves.append(Move(now, 1, "set", ((cell, Content(made.solution[cell], 0, 1)),)))
    return PlayedBoard(made.puzzle, made.solution, moves, now)


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    result = work()
    if not getattr(result, "complete", True):
        sys.exit("A review ran out of budget.")
    return time.process_time() - start


def measure(made: Generated) -> list[float]:
    path = partial(reasoning.path, made.puzzle, made.solution)
    logical = attempt(made, [cell for step in path() for cell, _ in step.placements], 4_000)
    guessed = attempt(made, [c for c, given in enumerate(made.puzzle.givens) if not given], 500)
    return [
        timed(lambda: list(path())),
        timed(lambda: review_stalls(logical)),
        timed(lambda: review(logical)),
        timed(lambda: review(guessed)),
    ]


def main() -> None:
    print(f"Median CPU seconds of {SEEDS} puzzles, and as a multiple of the engine's path")
    print(f"{'':24}{'path':>8}{'stalls only':>16}{'review':>16}{'all guesses':>16}")
    for variant, size, level in KINDS:
        runs = [measure(generate(variant, size, level, seed=seed)) for seed in range(SEEDS)]
        path, *rest = map(median, zip(*runs, strict=True))
        figures = "".join(f"{seconds:8.2f} ({seconds / path:4.1f}×)" for seconds in rest)
        print(f"{f'{variant} {size} {level}':24}{path:8.2f}{figures}", flush=True)


if __name__ == "__main__":
    main()
