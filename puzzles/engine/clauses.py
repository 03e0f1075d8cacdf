"""A puzzle as clauses for a SAT solver. It shares no table or deduction with the ladder."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count

from puzzles.engine.geometry import Cell
from puzzles.engine.puzzle import Grid, Puzzle
from puzzles.engine.ruleset import Ruleset

Clause = Sequence[int]
"""Variables of which one must hold. A negative number stands for a variable's opposite."""


def solve_by_clauses(
    puzzle: Puzzle, conflicts: int, known: Sequence[Grid] = ()
) -> tuple[list[Grid], bool]:
    """Up to two solutions, counting those `known`, and whether that settles the count."""
    from pysat.solvers import Minisat22  # slow to import, and seldom needed

    n, found = puzzle.size, list(known)
    with Minisat22(bootstrap_with=_clauses(puzzle)) as solver:
        while len(found) < 2:
            if found:
                solver.add_clause([-(cell * n + height) for cell, height in enumerate(found[0])])
            solver.conf_budget(max(1, conflicts - solver.accum_stats()["conflicts"]))
            # Without `expect_interrupt` the solver holds the GIL and takes over SIGINT.
            satisfiable = solver.solve_limited(expect_interrupt=True)
            if not satisfiable:
                return found, satisfiable is not None
            found.append(tuple((v - 1) % n + 1 for v in solver.get_model()[: n**3] if v > 0))
    return found, True


def _clauses(puzzle: Puzzle) -> Iterator[Clause]:
    """Variable `cell * n + height` says that the cell holds the height."""
    n, shape, rules = puzzle.size, puzzle.geometry, puzzle.rules
    for cell in range(n * n):
        yield from _exactly(1, [cell * n + symbol for symbol in rules.symbols])
        yield from ([-(cell * n + unused + 1)] for unused in range(len(rules.symbols), n))
    for house in shape.houses:
        for symbol in rules.symbols:
            places = [cell * n + symbol for cell in house.cells]
            yield from _exactly(rules.times_in_a_house(symbol), places)
    yield from ([cell * n + height] for cell, height in enumerate(puzzle.givens) if height)

    fresh = count(n**3 + 1)
    never = next(fresh)
    yield [-never]
    for clue, line in zip(puzzle.clues, shape.sightlines, strict=True):
        if clue and rules.has_plain_lines:
            yield from _seeing(clue, line, fresh, never)
        elif clue:
            yield from _seeing_one_of(rules, clue, line, fresh, never)


def _seeing(clue: int, line: Sequence[Cell], fresh: Iterator[int], never: int) -> Iterator[Clause]:
    n = len(line)
    seen = [next(fresh) for _cell in line]
    before = [never] * n  # by height - 1: a building in front is at least this tall
    for depth, (cell, visible) in enumerate(zip(line, seen, strict=True)):
        after = [next(fresh) for _height in line]
        for index, (was, now, taller) in enumerate(
            zip(before, after, [*after[1:], never], strict=True)
        ):
            here = cell * n + index + 1
            yield from ([-here, now], [-was, now], [-taller, now], [-now, here, was, taller])
            yield from ([-now, was, visible], [-here, -was, -visible])
        # The rest is implied, but the solver would take long to find it out.
        yield [after[depth]]
        if (too_tall := n - clue + 1 + depth) < n:
            yield [-after[too_tall]]
        before = after
    yield from _exactly(clue, seen)


def _seeing_one_of(
    rules: Ruleset, clue: int, line: Sequence[Cell], fresh: Iterator[int], never: int
) -> Iterator[Clause]:
    """For any kind of clue: the heights that are seen are one of the sets that it allows."""
    n, heights = len(line), range(rules.tallest)
    seen = [next(fresh) for _height in heights]
    before = [never] * rules.tallest  # by height - 1: a building in front is at least this tall
    for cell in line:
        after = [next(fresh) for _height in heights]
        for index, (was, now, taller) in enumerate(
            zip(before, after, [*after[1:], never], strict=True)
        ):
            here = cell * n + index + 1
            yield from ([-here, now], [-was, now], [-taller, now], [-now, here, was, taller])
            yield from ([-here, was, seen[index]], [-here, -was, -seen[index]])
        before = after
    chosen = {sight: next(fresh) for sight in rules.sights.get(clue, ())}
    yield [never, *chosen.values()]
    for sight, variable in chosen.items():
        yield from ([-variable, seen[h] if sight >> h & 1 else -seen[h]] for h in heights)


def _exactly(number: int, variables: list[int]) -> Iterator[Clause]:
    yield from combinations([-variable for variable in variables], number + 1)
    yield from combinations(variables, len(variables) - number + 1)
