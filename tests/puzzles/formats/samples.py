"""Puzzles for the formats' tests. They are well-formed, which is all that a format cares about."""

from puzzles.engine.puzzle import Puzzle
from puzzles.engine.ruleset import BOXES, SIZES
from puzzles.formats import FormatError, write

# No symmetry, so any mix-up of sides or directions shows.
SMALL = Puzzle(4, (1, 2, 0, 3, 0, 0, 4, 1, 2, 0, 3, 0, 0, 1, 0, 2), (0,) * 6 + (3, 4) + (0,) * 8)
BARE = Puzzle(4, SMALL.clues, (0,) * 16)


def random_puzzle(rng):
    size = rng.choice(SIZES)

    def numbers(count):
        share = rng.choice([0, 0.1, 0.5, 1])
        return tuple(rng.randint(1, size) if rng.random() < share else 0 for _ in range(count))

    return Puzzle(size, numbers(4 * size), numbers(size**2), rng.choice([None, BOXES.get(size)]))


def puzzles_for(name, rng, count):
    found = []
    while len(found) < count:
        puzzle = random_puzzle(rng)
        try:
            write(puzzle, name)
        except FormatError:
            continue
        found.append(puzzle)
    return found


def told(name):
    """The format that a reader must be given."""
    return name if name in ("clockwise", "sides") else None


def sample(name):
    return BARE if name == "clockwise" else SMALL
