"""Puzzles for the formats' tests. They are well-formed, which is all that a format cares about."""

from puzzles.engine.puzzle import Puzzle
from puzzles.engine.ruleset import BOXES, SIZES, ruleset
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


def crooked_regions(size):
    """Rows, except that the first two trade a cell at opposite ends."""
    labels = [cell // size for cell in range(size**2)]
    labels[size - 1], labels[size] = 1, 0
    return tuple(labels)


def random_variant(rng):
    size = rng.choice(SIZES)
    box, regions = rng.choice(
        [(None, None), (BOXES.get(size), None), (None, crooked_regions(size))]
    )
    parks = min(size - 2, rng.choice([0, 0, 1, 2]))
    clue = rng.choice(["count", "count", "sum", "mixed"])
    rules = ruleset(size, box, parks, rng.random() < 0.4, regions, clue)

    def numbers(count, possible):
        share = rng.choice([0, 0.1, 0.5, 1])
        return [rng.choice(possible) if rng.random() < share else 0 for _ in range(count)]

    return Puzzle.of(rules, numbers(4 * size, list(rules.sights)), numbers(size**2, rules.symbols))


def puzzles_for(name, rng, count, draw=random_puzzle):
    found = []
    while len(found) < count:
        puzzle = draw(rng)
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
