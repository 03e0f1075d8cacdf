"""Solving slowly and unevenly enough to reach the leaderboards. An instant solve is held."""

import itertools
import time

from play.ranking.script_detection import LEAST_PER_CELL


def paced(pairs, size=4):
    """`bot.fill(paced(blanks))`, or `enter(page, paced(blanks, 5), 5)`. A 4×4 takes 2.5 seconds.

    The waits are lower bounds, so a slow machine only makes the solve more human.
    """
    for pair, share in zip(pairs, itertools.cycle([0.5, 1.6, 0.8, 1.3]), strict=False):
        time.sleep(1.1 * share * LEAST_PER_CELL[size] / 1000)
        yield pair
