"""The most played shelves: how much their puzzles differ, and how even their effort is."""

from itertools import pairwise, product
from statistics import median, quantiles

from puzzles.engine import Level, answer_key, generate, is_argued

PUZZLES = 200
FEWEST_ANSWERS = 185
WIDEST_SPREAD = 2.5  # of effort, as its 90th percentile over its 10th
LEAST_RISE, MOST_RISE = 1.3, 3  # of the median effort, from one level to the next


def variety() -> bool:
    met = True
    print("| Shelf | Answers | With a clue of n | Effort p10, median, p90 | Spread | No try |")
    print("|---" * 6 + "|")
    for symmetric, size in product((False, True), (5, 6)):
        shelves = [_shelf(size, level, symmetric) for level in list(Level)[:3]]
        rises = [harder / easier for (_, easier), (_, harder) in pairwise(shelves)]
        print(f"The median rises by {rises[0]:.2f}× and {rises[1]:.2f}×.")
        met &= all(good for good, _ in shelves)
        met &= all(LEAST_RISE <= rise <= MOST_RISE for rise in rises)
    return met


def _shelf(size: int, level: Level, symmetric: bool) -> tuple[bool, float]:
    """Whether the shelf meets its own targets, and its median effort."""
    made = [
        generate("skyscrapers", size, level, seed=seed, symmetric=symmetric)
        for seed in range(PUZZLES)
    ]
    answers = len({answer_key(one.solution) for one in made})
    with_clue_of_n = sum(size in one.puzzle.clues for one in made)
    without_try = sum(is_argued(one.puzzle, level, allow_tries=False) for one in made)
    efforts = [one.rating.effort for one in made]
    low, *_, high = quantiles(efforts, n=10)
    print(
        f"| {size}×{size} {level}{', symmetric' * symmetric} | {answers} | {with_clue_of_n} "
        f"| {low:.0f}, {median(efforts):g}, {high:.0f} | {high / low:.2f} | {without_try} |",
        flush=True,
    )
    varied = answers >= FEWEST_ANSWERS and with_clue_of_n <= PUZZLES / 2
    even = high <= WIDEST_SPREAD * low and without_try >= PUZZLES / 2
    return varied and even, median(efforts)
