"""Parks, diagonals, regions, sums and mixed clues, against the checker and a brute-force search."""

import gc
import re
from dataclasses import replace
from functools import cache
from itertools import islice, permutations, product
from random import Random
from weakref import ref

import pytest

from puzzles.engine import (
    Generated,
    Level,
    Puzzle,
    Technique,
    count_solutions,
    explain,
    fingerprint,
    grade,
    hint_stages,
    is_argued,
    orientations,
    solving_path,
    step_screens,
    tables,
)
from puzzles.engine.candidates import layout
from puzzles.engine.clauses import solve_by_clauses
from puzzles.engine.clues import CLUE_KINDS
from puzzles.engine.clues.kind import ClueKind
from puzzles.engine.deducing import deduce_all
from puzzles.engine.positions import sketch
from puzzles.engine.ruleset import ruleset
from puzzles.engine.techniques import FINDERS
from puzzles.engine.techniques.argument import ClueSet
from tests import corpus
from tests.puzzles.engine import checker
from tests.puzzles.engine.boards import TECHNIQUES_OF_VARIANTS, each_without_one, random_regions
from tests.puzzles.engine.test_arguments import hints_of, rules_of, stored

REGIONS = tuple(map(int, "0001100211322213324433444"))
SMALL = {
    "parks": ruleset(5, parks=1),
    "two parks": ruleset(5, parks=2),
    "diagonal": ruleset(5, diagonals=True),
    "irregular": ruleset(5, regions=REGIONS),
    "sum": ruleset(5, clue="sum"),
    "mixed": ruleset(5, clue="mixed"),
    "two heights": ruleset(3, parks=1, clue="mixed"),
    "two parks, sum": ruleset(4, parks=2, diagonals=True, clue="sum"),
    "two parks, mixed": ruleset(5, parks=2, regions=REGIONS, clue="mixed"),
    "parks, sum": ruleset(5, parks=1, diagonals=True, clue="sum"),
}
LARGE = {
    "boxes, parks, mixed": ruleset(6, (2, 3), parks=1, clue="mixed"),
    "7x7 sum": ruleset(7, clue="sum"),
    "9x9 parks": ruleset(9, parks=1),
    "9x9 boxes, two parks, sum": ruleset(9, (3, 3), parks=2, clue="sum"),
}
RULES = SMALL | LARGE


@cache
def sketched(name, level, seed=0):
    return sketch(RULES[name], Level(level), Random(f"{name}:{level}:{seed}"))


def brute_force(puzzle):
    """Every solution, by trying each order of each row."""
    rules, n = rules_of(puzzle), puzzle.size

    def meets(slots, cells):
        return all(rules.meets([slot], cells) for slot in slots if puzzle.clues[slot])

    def rows_for(row):
        for order in sorted(set(permutations(rules.symbols))):
            cells = dict(enumerate(order, row * n))
            kept = all(puzzle.givens[cell] in (0, symbol) for cell, symbol in cells.items())
            if kept and meets((2 * n + row, 3 * n + row), cells):
                yield order

    def held(order, row):
        """Each house that this order reaches, with each height that it takes from it."""
        cells = [pair for pair in enumerate(order, row * n) if rules.is_single(pair[1])]
        return {(at, s) for at, house in enumerate(rules.houses) for c, s in cells if c in house}

    def extend(grid, rows):
        if not rows:
            yield from [grid] * meets(range(2 * n), grid)
        for order, used in rows[0] if rows else ():
            later = [[way for way in ways if used.isdisjoint(way[1])] for ways in rows[1:]]
            if all(later):
                yield from extend(grid + order, later)

    def is_right(grid):
        return all(sorted(grid[cell] for cell in house) == rules.symbols for house in rules.houses)

    rows = [[(order, held(order, row)) for order in rows_for(row)] for row in range(n)]
    return filter(is_right, extend((), rows))


def check_words(puzzle, screens):
    """Short, finished, and with no park called by its number."""
    for screen in screens:
        assert len(screen.text.split()) <= 40
        assert re.fullmatch(r"[A-Z][^{}]+[.?]", screen.text)
        if park := puzzle.rules.park:
            text = re.sub(r"([Rr]ow|[Cc]olumn)s? \d((,| and| or) \d)*|clue is \d+", "", screen.text)
            assert not re.search(rf"(\b(the|its|it is|be|were|or|and) |-){park}\b(?!:)", text), text


def check_hints(one):
    puzzle, longest = one.puzzle, 8 if is_argued(one.puzzle, one.rating.level) else 99
    for hint, grid, notes in hints_of(one):
        checker.check_hint(rules_of(puzzle), grid, notes, stored(hint), longest)
        stages = hint_stages(puzzle, hint)
        check_words(puzzle, (stages.look, stages.technique, *stages.argument))
        last = stages.argument[-1]
        assert (last.placed, last.struck) == (hint.steps[-1].placements, hint.steps[-1].removals)
        assert all(one.solution[cell] == symbol for cell, symbol, _notes in hint.edits if symbol)


@corpus.needs_corpus
def test_the_corpus_gets_its_counts_and_solutions():
    records = corpus.records("rulesets.jsonl")
    assert len(records) == 143
    for record in records:
        found = count_solutions(corpus.puzzle_of(record))
        assert found.count == record["solutions"], record["id"]
        assert found.count != 1 or found.solutions == (corpus.grid_of(record, "solution"),)


@corpus.needs_corpus
def test_nine_in_ten_published_puzzles_get_a_level_and_argued_hints():
    published = [r for r in corpus.records("rulesets.jsonl") if r["id"].startswith("janko")]
    argued = 0
    for record in published:
        puzzle = corpus.puzzle_of(record)
        rating = grade(puzzle)
        if rating.level and is_argued(puzzle, rating.level):
            argued += 1
            if rating.level.rank >= Level.HARD.rank or argued % 5 == 0:
                check_hints(Generated(puzzle, corpus.grid_of(record, "solution"), rating))
    assert argued >= 0.9 * len(published) > 0


@pytest.mark.parametrize("name", SMALL)
def test_counts_agree_with_brute_force(name):
    puzzle, counts = sketched(name, "easy").puzzle, set()
    fewer = [*islice(each_without_one(puzzle, "givens"), 1), *each_without_one(puzzle, "clues")]
    slot = puzzle.clues.index(max(puzzle.clues))
    altered = [
        replace(puzzle, clues=(*puzzle.clues[:slot], clue, *puzzle.clues[slot + 1 :]))
        for clue in islice(puzzle.rules.sights, 2)
    ]
    bare = replace(puzzle, clues=(0,) * len(puzzle.clues))
    for each in (puzzle, bare, *fewer[:1], *altered):
        expected = list(islice(brute_force(each), 2))
        found, by_clauses = count_solutions(each), solve_by_clauses(each, 10**5)[0]
        assert found.count == len(by_clauses) == len(expected)
        assert found.count != 1 or list(found.solutions) == by_clauses == expected
        counts.add(found.count)
    assert counts >= {1, 2}


@pytest.mark.parametrize("name", SMALL)
def test_every_argument_replays_and_keeps_the_answer(name):
    """Every technique is asked on boards with random notes, not only where it is the easiest."""
    rng, used = Random(name), set()
    for seed, share in product(range(2), (0.9, 0.7, 0.5, 0.35)):
        one = sketched(name, "easy", seed)
        puzzle, clue_set = one.puzzle, ClueSet.of(one.puzzle)
        shape, rules = clue_set.layout, rules_of(puzzle)
        wrong = shape.listed(shape.rivals(enumerate(one.solution)))
        state = shape.start & ~shape.mask(pair for pair in wrong if rng.random() > share)
        notes = [shape.heights(state, cell) for cell in range(len(one.solution))]
        board = rules.board([0] * len(notes), notes)
        for technique, find in FINDERS.items():
            found = list(find(clue_set, state))
            assert not any(a.clears & shape.mask(enumerate(one.solution)) for a in found)
            used |= {argument.technique for argument in found}
            if technique not in ("last-cells", "long-try"):  # which need singles to be placed
                for argument in found[:2]:
                    step = argument.step(state, argument.clears)
                    checker.check_step(rules, board, stored(step))
                    check_words(puzzle, step_screens(puzzle, step))
    assert used >= TECHNIQUES_OF_VARIANTS.get(name, set())


@pytest.mark.parametrize("clue", ["count", "sum", "mixed"])
def test_every_failing_line_can_be_spelled_out(clue):
    rng, kinds = Random(clue), set()
    for size, parks, _case in product((5, 7, 9), (0, 1, 2), range(14)):
        rules = ruleset(size, parks=parks, clue=clue)
        shape, blank = layout(rules), Puzzle.of(rules, [0] * 4 * size, [0] * size**2)
        clues, order = list(blank.clues), rng.sample(rules_of(blank).symbols, size)
        clues[2 * size] = rng.choice(rules_of(blank).reads(order))
        clues[3 * size] = rng.choice(rules_of(blank).reads(order[::-1]))
        puzzle, share = replace(blank, clues=tuple(clues)), rng.choice([0.3, 0.5, 0.7])
        wrong = shape.listed(shape.rivals(enumerate(order)))
        state = shape.start & ~shape.mask(pair for pair in wrong if rng.random() > share)
        notes = [shape.heights(state, cell) for cell in range(size**2)]
        board = rules_of(puzzle).board(puzzle.givens, notes)
        for technique in (Technique(rules.clue_kind.counting), Technique.LINE_ORDERS):
            for argument in islice(FINDERS[technique](ClueSet.of(puzzle), state), 2):
                step = argument.step(state, argument.clears)
                checker.check_step(rules_of(puzzle), board, stored(step))
                check_words(puzzle, step_screens(puzzle, step))
                kinds |= {r.kind for each in step.suppositions for r in each.dead_end.reasons}
    expected = {
        "count": {"first-seen", "cell-hides", "only"},
        "sum": {"heights-seen", "heights-hidden", "not-first", "not-hidden", "blocked"},
        "mixed": {"not-first", "seen", "only"},
    }
    assert kinds >= expected[clue]


@pytest.mark.parametrize(("name", "level"), [*product(SMALL, Level), *product(LARGE, ["medium"])])
def test_checked_hints_finish_at_the_level_that_bulk_deduction_finds(name, level):
    one = sketched(name, level)
    clue_set, shape = ClueSet.of(one.puzzle), layout(one.puzzle.rules)
    start = shape.state_of(one.puzzle.givens)
    finishing = (each for each in Level if shape.is_full(deduce_all(clue_set, start, each)))
    assert one.rating.level is next(finishing)
    assert grade(orientations(one.puzzle)[-1]).level is one.rating.level
    path = solving_path(one.puzzle)
    assert sum(len(step.placements) for step in path) == one.puzzle.givens.count(0)
    if is_argued(one.puzzle, "expert"):
        check_hints(one)
    else:
        assert level in ("hard", "expert")
        assert all(hint.kind == "step" for hint, _grid, _notes in hints_of(one))


@pytest.mark.parametrize(
    ("parts", "clue", "givens", "technique", "text"),
    [
        (
            {"clue": "sum"},
            9,
            "00000",
            "sum-allows",
            "A building in row 1, column 1 would be the first that the left clue of row 1 sees. A "
            "clue of 9 must see 4+5 or 1+3+5. So row 1, column 1 cannot be 2, 3 or 5.",
        ),
        (
            {"parks": 1},
            2,
            "04000",
            "no-room-for-park",
            "With the 4 in row 1, column 2, the left clue of row 1 can see 2 buildings only if "
            "every cell in front of the 4 shows one. That leaves no room there for a park. So row "
            "1, column 1 cannot be a park.",
        ),
        (
            {"clue": "mixed"},
            3,
            "05000",
            "which-reading",
            "With the 5 in row 1, column 2, the left clue of row 1 can see at most 2 buildings. "
            "Its 3 is then not a count, and must be the height of the first building. So row 1, "
            "column 1 cannot be 1, 2 or 4.",
        ),
    ],
)
def test_a_kind_of_clue_argues_in_its_own_words(parts, clue, givens, technique, text):
    puzzle = Puzzle(5, (0,) * 10 + (clue,) + (0,) * 9, (*map(int, givens), *[0] * 20), **parts)
    clue_set = ClueSet.of(puzzle)
    state = clue_set.layout.state_of(puzzle.givens)
    (argument,) = FINDERS[Technique(technique)](clue_set, state)
    assert explain(puzzle, argument.step(state, argument.clears)) == text


@pytest.mark.parametrize(
    ("name", "technique", "changed"),
    [
        ("sum", "adding-up", {"clue": "count"}),
        ("sum", "sum-allows", {"clue": "mixed"}),
        ("mixed", "which-reading", {"clue": "count"}),
        ("diagonal", "diagonal-single", {"diagonals": False}),
    ],
)
def test_the_checker_refuses_an_argument_under_other_rules(name, technique, changed):
    hints = ((one, *each) for one in map(sketched, [name] * 9, ["medium"] * 9, range(9))
             for each in hints_of(one))  # fmt: skip
    one, hint, grid, notes = next(each for each in hints if each[1].technique == technique)
    puzzle = one.puzzle
    other = checker.Rules(puzzle.size, puzzle.clues, None, **puzzle.rules.parts | changed)
    with pytest.raises(AssertionError):
        checker.check_step(other, rules_of(puzzle).board(grid, notes), stored(hint.step))


def test_fingerprints_differ_by_rules_and_are_shared_by_orientations():
    clues, givens = (0,) * 20, (0, 1) + (0,) * 23
    other_regions = tuple(map(int, "0001100111222223333344444"))
    every = [ruleset(5), ruleset(5, regions=other_regions)]
    every += [rules for rules in SMALL.values() if rules.size == 5]
    prints = [set(map(fingerprint, orientations(Puzzle.of(r, clues, givens)))) for r in every]
    assert all(len(shared) == 1 for shared in prints)
    assert len(set().union(*prints)) == len(every)
    for name in SMALL:
        assert len(set(map(fingerprint, orientations(sketched(name, "easy").puzzle)))) == 1


class FirstPlusCount(ClueKind):
    name = "first-plus-count"

    def readings(self, seen):
        return (sum(seen[:1]) + len(seen),)

    def rule(self):
        return "a clue adds the first height to the number of buildings that it sees"

    def missed(self):
        return "{clue} wants {wanted} and makes {0}"

    def progress(self, *, full):
        return "Wants {wanted}."


def test_a_further_kind_of_clue_is_one_class(monkeypatch):
    monkeypatch.setitem(CLUE_KINDS, FirstPlusCount.name, FirstPlusCount())
    monkeypatch.setitem(checker.READINGS, FirstPlusCount.name, lambda seen: [seen[0] + len(seen)])
    used = set()
    for parks, level in product((0, 1), (Level.EASY, Level.MEDIUM)):
        one = sketch(ruleset(5, parks=parks, clue=FirstPlusCount.name), level, Random(1))
        assert count_solutions(one.puzzle).solutions == tuple(brute_force(one.puzzle))
        assert one.rating.level.rank <= level.rank
        check_hints(one)
        used.update(one.rating.techniques)
    assert used >= {Technique.NEXT_BUILDING, Technique.COUNTING}


def test_no_cache_keeps_the_tables_of_old_regions():
    rng, shapes = Random(0), []
    for regions in dict.fromkeys(random_regions(5, rng) for _puzzle in range(70)):
        clues = tuple(rng.choice((0, 0, 0, 0, 2, 3)) for _slot in range(20))
        puzzle = Puzzle(5, clues, (1,) + (0,) * 24, regions=regions, clue="mixed")
        grade(puzzle)
        is_argued(puzzle, "hard")
        shapes.append(ref(layout(puzzle.rules)))
    gc.collect()
    assert len(shapes) > 48
    assert sum(shape() is not None for shape in shapes) <= 32


def test_tables_are_dropped_when_they_hold_too_many_orders(monkeypatch):
    monkeypatch.setattr(tables, "_MOST_ORDERS", 1000)
    rules = ruleset(6, clue="mixed")
    shape = ref(layout(rules))
    pairs = list(product(rules.sights, repeat=2))
    first = [tables.table(rules, *pair) for pair in pairs]
    again = [tables.table(rules, *pair) for pair in pairs]
    gc.collect()
    assert again == first
    assert again[0] is not first[0]
    assert shape() is None
