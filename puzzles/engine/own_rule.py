"""Whether a variant's puzzle makes use of the rule that sets it apart."""

from fractions import Fraction

from puzzles.engine.puzzle import Grid, Puzzle
from puzzles.engine.rules import clues_of, readings
from puzzles.engine.ruleset import ruleset
from puzzles.engine.search import count_solutions

_LEAST_SHARE_OF_A_READING = Fraction(1, 5)


def needs_own_rule(puzzle: Puzzle, solution: Grid) -> bool:
    """Whether a player who knew only the plain rules would fail to settle on the solution."""
    if not puzzle.rules.parts:
        return True
    plain = ruleset(puzzle.size, puzzle.box)
    pairs = zip(puzzle.clues, clues_of(solution, plain), strict=True)
    if any(clue not in (0, as_plain) for clue, as_plain in pairs):
        return True
    return count_solutions(Puzzle.of(plain, puzzle.clues, puzzle.givens)).count == 2


def uses_every_reading(puzzle: Puzzle, solution: Grid) -> bool:
    """Whether each way to read a clue is the only true one for a fair share of the clues."""
    rules = puzzle.rules
    if rules.reading_count == 1:
        return True
    only_true = [0] * rules.reading_count
    for clue, line in zip(puzzle.clues, rules.geometry.sightlines, strict=True):
        if clue and (read := readings(rules, [solution[cell] for cell in line])).count(clue) == 1:
            only_true[read.index(clue)] += 1
    return min(only_true) >= _LEAST_SHARE_OF_A_READING * sum(map(bool, puzzle.clues))
