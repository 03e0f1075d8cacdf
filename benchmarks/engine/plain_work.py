"""The script that `before_rulesets` times. It uses only what both engines have."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from puzzles.engine import Puzzle, count_solutions, generate, grade, next_hint

took: dict[str, float] = defaultdict(float)


@contextmanager
def timing(task: str) -> Iterator[None]:
    start = time.process_time()
    yield
    took[task] += (time.process_time() - start) * 1000


def main() -> None:
    work = json.load(sys.stdin)
    for _seed, size, _level, clues, givens, solution in work:
        puzzle = Puzzle(size, tuple(clues), tuple(givens))
        with timing("count"):
            count_solutions(puzzle)
        with timing("grade"):
            grade(puzzle)
        grid, notes = list(givens), [0] * len(givens)
        with timing("hints"):
            while not all(grid) and (hint := next_hint(puzzle, solution, grid, notes)):
                for cell, height, marks in hint.edits:
                    grid[cell], notes[cell] = height, marks
    # This comes last, since it leaves the two engines' caches with different contents.
    for seed, size, level, *_puzzle in work:
        with timing("generate"):
            generate("skyscrapers", size, level, seed=seed)
    print(json.dumps(took))


if __name__ == "__main__":
    main()
