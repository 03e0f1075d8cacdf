"""Tables of every order of a line that meets a pair of clues."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from puzzles.engine.candidates import forget_layouts
from puzzles.engine.ruleset import Ruleset
from puzzles.engine.ways import Sight

_MOST_ORDERS = 4_000_000
"""In all the tables that are kept: about 40 MB. The plain ones come to about 1.2 million."""


class Table(NamedTuple):
    """Every order for a pair of clues. Each set of orders is an integer with a bit an order."""

    total: int
    holding: list[list[int]]  # by symbol - 1, then position: the orders that put it there


Sights = frozenset[Sight] | None
"""What one end of a line may see. None allows anything."""


def table(rules: Ruleset, front: int | None, back: int | None) -> Table:
    """The orders that meet these clues, where None allows any."""
    near, far = (rules.sights.get(clue, frozenset()) if clue else None for clue in (front, back))
    return _tables[rules.tallest, rules.parks, near, far]


class _Tables(dict[tuple[int, int, Sights, Sights], Table]):
    """It is emptied when it grows too large, and so are the caches that hold its tables."""

    orders = 0

    def __missing__(self, key: tuple[int, int, Sights, Sights]) -> Table:
        if self.orders > _MOST_ORDERS:
            self.clear()
            self.orders = 0
            _of_heights.cache_clear()
            forget_layouts()
        self[key] = built = _with_parks(*key)
        self.orders += built.total
        return built


_tables = _Tables()


def _with_parks(heights: int, parks: int, front: Sights, back: Sights) -> Table:
    """A park changes nothing that is seen, so parks may lie anywhere in any order of heights."""
    rest, size = _of_heights(heights, front, back), heights + parks
    if not parks:
        return rest
    total, holding = 0, [[0] * size for _ in range(heights + 1)]
    for lying in combinations(range(size), parks):
        for position in lying:
            holding[heights][position] |= (1 << rest.total) - 1 << total
        built = [position for position in range(size) if position not in lying]
        for row, source in zip(holding, rest.holding, strict=False):
            for position, orders in zip(built, source, strict=True):
                row[position] |= orders << total
        total += rest.total
    return Table(total, holding)


@cache
def _of_heights(size: int, front: Sights, back: Sights) -> Table:
    """The shortest building hides nothing, and is seen only from an end at which it stands.

    So the orders are those of the other buildings, with the shortest slipped in at each position.
    """
    total, holding = 0, [[0] * size for _ in range(size)]
    if frozenset() in (front, back):
        return Table(total, holding)
    if not size:
        return Table(1, holding)
    for position in range(size):
        rest = _of_heights(
            size - 1, _of_taller(front, position == 0), _of_taller(back, position == size - 1)
        )
        holding[0][position] = (1 << rest.total) - 1 << total
        for taller, source in zip(holding[1:], rest.holding, strict=True):
            for other, orders in enumerate(source):
                taller[other + (other >= position)] |= orders << total
        total += rest.total
    return Table(total, holding)


@cache
def _of_taller(sights: Sights, shortest_is_seen: bool) -> Sights:
    """What may be seen of the other buildings, each taken as one shorter than it is."""
    if sights is None:
        return None
    return frozenset(sight >> 1 for sight in sights if sight & 1 == shortest_is_seen)
