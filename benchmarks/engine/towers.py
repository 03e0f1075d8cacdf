"""Beside Simon Tatham's Towers: the time to generate, and our effort and levels for its grades."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from statistics import median

from benchmarks.engine.timing import timed
from puzzles.engine import generate, grade
from puzzles.formats import read_one

PUZZLES = {7: 200, 8: 100, 9: 30}  # by size
TARGETS = {7: 2, 8: 4, 9: 10}  # how many times as fast our hard must be
TURNS = 10  # that each side takes, so that both meet the same load on the machine
GRADES = {"e": "easy", "h": "hard", "x": "extreme", "u": "unreasonable"}
GRADED = 60
OUR_LEVELS = {"e": "easy", "h": "medium", "x": "hard"}
MATCHED = 2_000  # of each of those grades, at each size
LEAST_SHARE = 0.9  # that come out as our level


def towers(count: int, parameters: str, seed: int = 1) -> tuple[list[str], float]:
    """Game IDs, and the milliseconds of processor time that Towers took over them."""
    program = shutil.which("sgt-towers") or shutil.which("sgt-towers", path="/usr/games")
    if not program:
        sys.exit("sgt-towers is not installed. It is in Debian's sgt-puzzles.")
    before = os.times()
    command = [program, "--generate", str(count), f"{parameters}#{seed}"]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    after = os.times()
    seconds = after.children_user + after.children_system
    return output.split(), (seconds - before.children_user - before.children_system) * 1000


def generating() -> bool:
    """Our hard beside its extreme, which has a target, and our medium beside its hard."""
    met = [_speed_ratio(size, "hard", "x") >= target for size, target in TARGETS.items()]
    print(f"The targets for hard are {', '.join(f'{target}×' for target in TARGETS.values())}.")
    for size in PUZZLES:
        _speed_ratio(size, "medium", "h")
    return all(met)


def _speed_ratio(size: int, level: str, letter: str) -> float:
    count, ours, theirs = PUZZLES[size], 0.0, 0.0
    for turn in range(TURNS):
        theirs += towers(count // TURNS, f"{size}d{letter}", seed=turn)[1] / count
        for seed in range(turn, count, TURNS):
            took = timed(generate, "skyscrapers", size, level, seed=seed, givens="allow")[1]
            ours += took / count
    print(
        f"{size}×{size} {level}, mean of {count}: {ours:.1f} ms, "
        f"Towers {size}d{letter} {theirs:.1f} ms: {theirs / ours:.1f}× as fast",
        flush=True,
    )
    return theirs / ours


def effort() -> bool:
    met = True
    for size in (5, 6):
        medians = []
        for letter, name in GRADES.items():
            ids = towers(GRADED, f"{size}d{letter}")[0]
            ratings = [grade(read_one(text).puzzle) for text in ids]
            efforts = [rating.effort for rating in ratings if rating.level]
            medians.append(median(efforts))
            print(
                f"{size}×{size} {name}: median effort {medians[-1]:g}, "
                f"over the {len(efforts)} of {len(ids)} that have a level"
            )
        met &= all(easier < harder for easier, harder in pairwise(medians))
    return met


def grades() -> bool:
    met = True
    for letter, level in OUR_LEVELS.items():
        matched = 0
        for size in (5, 6):
            ids = towers(MATCHED, f"{size}d{letter}")[0]
            levels = Counter(str(grade(read_one(text).puzzle).level) for text in ids)
            print(f"{size}×{size} {GRADES[letter]}: {dict(levels.most_common())}", flush=True)
            matched += levels[level]
        share = matched / (2 * MATCHED)
        print(f"{share:.1%} are {level}. The target is {LEAST_SHARE:.0%}.")
        met &= share >= LEAST_SHARE
    return met
