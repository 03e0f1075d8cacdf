"""Counting the solutions of published puzzles, beside OR-Tools CP-SAT with one worker."""

import sys
from importlib import import_module
from statistics import median
from typing import Any

from benchmarks.engine.timing import timed
from puzzles.engine import Puzzle, Ruleset, count_solutions

TARGET = 5  # times as fast at the median


def cp_sat(puzzle: Puzzle) -> tuple[int, float]:
    """The count, and the milliseconds spent solving. Building the model is not charged."""
    from ortools.sat.python import cp_model  # only this part of the benchmark needs it

    rules, model = puzzle.rules, cp_model.CpModel()
    lowest = 0 if rules.parks else 1  # a park is 0 here
    given = [None if not symbol else symbol % (rules.tallest + 1) for symbol in puzzle.givens]
    bounds = ((lowest, rules.tallest) if value is None else (value, value) for value in given)
    cells = [model.new_int_var(*each, "") for each in bounds]
    for house in puzzle.geometry.houses:
        held = [cells[cell] for cell in house.cells]
        if rules.parks < 2:
            model.add_all_different(held)
            continue
        for height in range(1, rules.tallest + 1):
            model.add_exactly_one(_whether(model, cell == height, cell != height) for cell in held)
    for clue, line in zip(puzzle.clues, puzzle.geometry.sightlines, strict=True):
        if clue:
            _add_clue(model, rules, clue, [cells[cell] for cell in line])

    class UpToTwo(cp_model.CpSolverSolutionCallback):
        count = 0

        def on_solution_callback(self) -> None:
            self.count += 1
            if self.count == 2:
                self.stop_search()

    solver, counter = cp_model.CpSolver(), UpToTwo()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    took = timed(solver.solve, model, counter)[1]
    return counter.count, took


def _whether(model: Any, if_so: Any, if_not: Any) -> Any:
    holds = model.new_bool_var("")
    model.add(if_so).only_enforce_if(holds)
    model.add(if_not).only_enforce_if(~holds)
    return holds


def _add_clue(model: Any, rules: Ruleset, clue: int, line: list[Any]) -> None:
    tallest = line[0]
    seen = [_whether(model, tallest > 0, tallest == 0) if rules.parks else True]
    for cell in line[1:]:
        seen.append(_whether(model, cell > tallest, cell <= tallest - (not rules.parks)))
        before, tallest = tallest, model.new_int_var(0, rules.tallest, "")
        model.add_max_equality(tallest, [before, cell])
    if rules.clue == "count":
        model.add(sum(seen) == clue)
    elif rules.clue == "sum":
        shown = [model.new_int_var(0, rules.tallest, "") for _cell in line[1:]]
        for part, cell, is_seen in zip(shown, line[1:], seen[1:], strict=True):
            model.add(part == cell).only_enforce_if(is_seen)
            model.add(part == 0).only_enforce_if(~is_seen)
        model.add(line[0] + sum(shown) == clue)
    else:
        readings = [_whether(model, sum(seen) == clue, sum(seen) != clue)]
        for depth in range(rules.parks + 1):
            first = line[depth] + rules.size * sum(line[:depth])  # too large, unless behind parks
            readings.append(_whether(model, first == clue, first != clue))
        model.add_bool_or(readings)


def against_cp_sat() -> bool:
    """Both files are run, even if the first misses its target."""
    met = [_against_cp_sat(name) for name in ("puzzles.jsonl", "rulesets.jsonl")]
    return all(met)


def _against_cp_sat(name: str) -> bool:
    from tests import corpus  # which needs pytest

    if not corpus.FOLDER:
        sys.exit("SKYSCRAPERS_CORPUS is not set.")
    import_module("pysat.solvers")  # neither side is charged for its imports
    ours, theirs, agree = [], [], True
    for record in corpus.records(name):
        puzzle = corpus.puzzle_of(record)
        found, took = timed(count_solutions, puzzle)
        ours.append(took)
        count, took = cp_sat(puzzle)
        theirs.append(took)
        agree &= found.count == count == record["solutions"]
    ratio = median(theirs) / median(ours)
    print(f"{name}: {len(ours)} puzzles; the counts {'agree' if agree else 'DIFFER'}")
    print(
        f"median {median(ours):.2f} ms, CP-SAT {median(theirs):.2f} ms: "
        f"{ratio:.0f}× as fast (target {TARGET}×)"
    )
    print(f"worst {max(ours):.0f} ms, CP-SAT {max(theirs):.0f} ms (target: no slower)")
    return agree and ratio >= TARGET and max(ours) <= max(theirs)
