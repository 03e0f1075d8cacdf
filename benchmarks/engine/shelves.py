"""Every variant, size and level: the time to generate and to hint, and the memory in use."""

import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles

from benchmarks.engine.timing import timed
from puzzles.engine import Generated, Level, Variant, generate, next_hint
from puzzles.engine.candidates import layout
from puzzles.engine.generate import Givens
from puzzles.engine.lines import line
from puzzles.engine.puzzle import BOXES

PUZZLES = 20
HINTED = 5  # of them, solved by hints alone
MOST_MILLISECONDS = 5_000  # to generate one puzzle
MOST_MEGABYTES = 200

SHELVES: list[tuple[Variant, int, Level, Givens]] = [
    *((v, size, level, "auto") for v in Variant for size in v.sizes for level in Level),
    *((Variant.SKYSCRAPERS, n, level, "none") for n in (8, 9) for level in list(Level)[2:]),
]


def hint_times(made: Generated) -> Iterator[float]:
    """Each hint on the way through a puzzle, then on the same boards without their notes."""
    grid, notes = list(made.puzzle.givens), [0] * len(made.solution)
    boards = {}
    while not all(grid):
        boards[tuple(grid)] = [0] * len(notes)
        hint, took = timed(next_hint, made.puzzle, made.solution, grid, notes)
        yield took
        assert hint
        for cell, height, marks in hint.edits:
            grid[cell], notes[cell] = height, marks
    for heights, no_notes in boards.items():
        yield timed(next_hint, made.puzzle, made.solution, heights, no_notes)[1]


def times() -> bool:
    met = True
    print("| Shelf | Median, ms | Worst, ms | Clues | Givens | Effort | Hint p99, ms |")
    print("|---" * 7 + "|")
    for variant, size, level, givens in SHELVES:
        runs = [
            timed(generate, variant, size, level, seed=seed, givens=givens)
            for seed in range(PUZZLES)
        ]
        made, took = [run[0] for run in runs], [run[1] for run in runs]
        hints = [each for puzzle in made[:HINTED] for each in hint_times(puzzle)]
        p99 = quantiles(hints, n=100, method="inclusive")[-1]
        met &= max(took) <= MOST_MILLISECONDS and p99 < (50 if size <= 7 else 250)
        name = f"{variant.capitalize()} {size}×{size} {level}" + ", no givens" * (givens == "none")
        print(
            f"| {name} | {median(took):.0f} | {max(took):.0f} "
            f"| {median(sum(map(bool, m.puzzle.clues)) for m in made):g} "
            f"| {median(sum(map(bool, m.puzzle.givens)) for m in made):g} "
            f"| {median(m.rating.effort for m in made):.0f} | {p99:.1f} |",
            flush=True,
        )
    return met


def memory() -> bool:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        peaks = fresh.submit(_peaks).result()
    print(f"peak after each round: {', '.join(f'{peak:.0f}' for peak in peaks)} MB")
    return peaks[-1] < MOST_MEGABYTES


def _peaks() -> list[float]:
    """Build every table that there is, then keep the bounded caches full with every shelf."""
    for size, box in [*((size, None) for size in Variant.SKYSCRAPERS.sizes), *BOXES.items()]:
        for house, front, back in product(range(2 * size), range(size + 1), range(size + 1)):
            if front or back:
                line(layout(size, box), house, front, back)
    peaks = []
    for seed in range(4):
        for variant, size, level, givens in SHELVES:
            list(hint_times(generate(variant, size, level, seed=seed, givens=givens)))
        peaks.append(_peak_megabytes())
    return peaks


def _peak_megabytes() -> float:
    # Linux carries a parent's peak into getrusage, but keeps a process's own in /proc.
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
