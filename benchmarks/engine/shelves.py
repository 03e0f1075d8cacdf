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
from puzzles.engine import Generated, Level, Variant, answer_key, generate, next_hint
from puzzles.engine.candidates import layout
from puzzles.engine.generate import Givens
from puzzles.engine.lines import line
from puzzles.engine.ruleset import BOXES, ruleset
from puzzles.engine.shelves import levels_of

PUZZLES = 20
HINTED = 5  # of them, solved by hints alone
IRREGULAR_PUZZLES = 200  # for memory, since each has tables of its own
MOST_MEGABYTES = 200

Shelf = tuple[Variant, int, Level, Givens]


def _shelves_of(*variants: Variant) -> list[Shelf]:
    return [(v, n, level, "auto") for v in variants for n in v.sizes for level in levels_of(v, n)]


CLASSIC: list[Shelf] = [
    *_shelves_of(Variant.SKYSCRAPERS, Variant.SUDOKU),
    *((Variant.SKYSCRAPERS, n, level, "none") for n in (8, 9) for level in list(Level)[2:]),
]
VARIANTS = [shelf for shelf in _shelves_of(*Variant) if shelf not in CLASSIC]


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


def classic() -> bool:
    return times(CLASSIC, most_median=5_000, most=5_000)


def variants() -> bool:
    return times(VARIANTS, most_median=1_000, most=10_000)


def times(shelves: list[Shelf], most_median: int, most: int) -> bool:
    """The two targets are in milliseconds, to generate one puzzle."""
    met = True
    print("| Shelf | Median, ms | Worst, ms | Clues | Givens | Answers | Effort | Hint p99, ms |")
    print("|---" * 8 + "|")
    for variant, size, level, givens in shelves:
        runs = [
            timed(generate, variant, size, level, seed=seed, givens=givens)
            for seed in range(PUZZLES)
        ]
        made, took = [run[0] for run in runs], [run[1] for run in runs]
        hints = [each for puzzle in made[:HINTED] for each in hint_times(puzzle)]
        p99 = quantiles(hints, n=100, method="inclusive")[-1]
        met &= median(took) <= most_median and max(took) <= most
        met &= p99 < (50 if size <= 7 else 250)
        name = f"{variant.capitalize()} {size}×{size} {level}" + ", no givens" * (givens == "none")
        print(
            f"| {name} | {median(took):.0f} | {max(took):.0f} "
            f"| {median(sum(map(bool, m.puzzle.clues)) for m in made):g} "
            f"| {median(sum(map(bool, m.puzzle.givens)) for m in made):g} "
            f"| {len({answer_key(m.solution) for m in made})} "
            f"| {median(m.rating.effort for m in made):.0f} | {p99:.1f} |",
            flush=True,
        )
    return met


def memory() -> bool:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        peaks = fresh.submit(_peaks).result()
    print(f"peak after each round: {', '.join(f'{peak:.0f}' for peak in peaks[:-1])} MB")
    print(f"and after {IRREGULAR_PUZZLES} more irregular puzzles: {peaks[-1]:.0f} MB")
    return peaks[-1] < MOST_MEGABYTES


def _peaks(rounds: int = 4) -> list[float]:
    """Build every plain table, then keep the bounded caches full with every shelf."""
    for size, box in [*((size, None) for size in Variant.SKYSCRAPERS.sizes), *BOXES.items()]:
        for house, front, back in product(range(2 * size), range(size + 1), range(size + 1)):
            if front or back:
                line(layout(ruleset(size, box)), house, front, back)
    peaks = []
    for seed in range(rounds):
        for variant, size, level, givens in CLASSIC + VARIANTS:
            list(hint_times(generate(variant, size, level, seed=seed, givens=givens)))
        peaks.append(_peak_megabytes())
    for seed in range(IRREGULAR_PUZZLES):
        generate(Variant.IRREGULAR, 7, Level.MEDIUM, seed=seed)
    return [*peaks, _peak_megabytes()]


def _peak_megabytes() -> float:
    # Linux carries a parent's peak into getrusage, but keeps a process's own in /proc.
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
