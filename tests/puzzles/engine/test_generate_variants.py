"""Generating parks, diagonals, regions, sums, mixed clues and the 3×3."""

from dataclasses import replace
from functools import reduce
from itertools import islice, permutations, product
from operator import and_
from random import Random

import pytest

from puzzles.engine import (
    GenerationError,
    Level,
    Puzzle,
    Ruleset,
    Variant,
    answer_key,
    count_solutions,
    fingerprint,
    generate,
    grade,
)
from puzzles.engine.candidates import forget_layouts, layout
from puzzles.engine.clues import CLUE_KINDS
from puzzles.engine.clues.sum import SumClue
from puzzles.engine.deducing import deduce_all
from puzzles.engine.geometry import SIDES
from puzzles.engine.regions import random_regions
from puzzles.engine.rules import clues_of, is_solved, visible
from puzzles.engine.shelves import can_be_symmetric, levels_of
from puzzles.engine.symmetry import half_turn_slot
from puzzles.engine.techniques.argument import ClueSet
from tests.puzzles.engine.boards import made, printed
from tests.puzzles.engine.test_generate import assert_fair

VARIANTS = ["parks", "diagonal", "irregular", "sum", "mixed"]
SHELVES = [
    (variant, size, str(level))
    for variant in VARIANTS
    for size in Variant(variant).sizes
    for level in levels_of(Variant(variant), size)
]


def shelves_of(*variants):
    return [shelf for shelf in SHELVES if shelf[0] in variants]


@pytest.mark.parametrize("shelf", [("skyscrapers", 3, "easy"), *SHELVES], ids=str)
def test_every_shelf_gives_one_solution_at_exactly_its_level_with_no_givens(shelf):
    one = made(*shelf)
    assert_fair(one, *shelf)
    assert not any(one.puzzle.givens)


@pytest.mark.parametrize("shelf", shelves_of("diagonal", "irregular"), ids=str)
def test_without_its_further_houses_a_puzzle_has_several_solutions(shelf):
    for seed in range(10 if shelf[1:] == (4, "easy") else 1):
        plain = replace(made(*shelf, seed).puzzle, diagonals=False, regions=None)
        assert count_solutions(plain).count == 2


@pytest.mark.parametrize("shelf", shelves_of("parks"), ids=str)
def test_a_park_cannot_be_taken_for_the_tallest_building(shelf):
    one = made(*shelf)
    assert not is_solved(replace(one.puzzle, parks=0), one.solution)


@pytest.mark.parametrize("shelf", shelves_of("mixed"), ids=str)
def test_each_reading_is_the_only_true_one_for_a_fifth_of_mixed_clues(shelf):
    for seed in range(10 if shelf[1:] == (4, "easy") else 1):
        one, counts, firsts = made(*shelf, seed), 0, 0
        for clue, line in zip(one.puzzle.clues, one.puzzle.geometry.sightlines, strict=True):
            seen = visible(one.puzzle.rules, [one.solution[cell] for cell in line])
            counts += clue == len(seen) != seen[0]
            firsts += clue == seen[0] != len(seen)
        assert 5 * min(counts, firsts) >= printed(one.puzzle.clues)


@pytest.mark.parametrize("size", Variant.IRREGULAR.sizes)
def test_regions_are_in_one_piece_and_none_is_a_rectangle(size):
    drawn = [Ruleset(size, regions=each) for each in islice(random_regions(size, Random(0)), 20)]
    assert len(set(drawn)) >= 18
    for house in (house for rules in drawn for house in rules.geometry.houses[2 * size :]):
        rows, columns = zip(*(divmod(cell, size) for cell in house.cells), strict=True)
        assert (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1) > size


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_rotating_daily_is_symmetric_and_varied(variant):
    batch = [generate(variant, 5, "medium", seed=seed, symmetric=True) for seed in range(12)]
    for one in batch:
        assert_fair(one, variant, 5, "medium")
        top, bottom, left, right = (list(map(bool, one.puzzle.side(side))) for side in SIDES)
        assert (top, left) == (bottom[::-1], right[::-1])
    assert len({answer_key(one.solution) for one in batch}) >= 10
    if variant == "irregular":
        blank = {replace(one.puzzle, clues=(0,) * 20) for one in batch}
        assert len(set(map(fingerprint, blank))) >= 10


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_seed_repeats_whatever_is_cached(variant):
    first = made(variant, 5, "medium")
    forget_layouts()
    assert generate(variant, 5, "medium", seed=0) == first


@pytest.mark.parametrize("variant", ["parks", "diagonal", "irregular", "mixed"])
def test_allowing_givens_keeps_the_level(variant):
    batch = [made(variant, 6, "easy", seed, "allow") for seed in range(4)]
    assert any(any(one.puzzle.givens) for one in batch)
    for one in batch:
        assert_fair(one, variant, 6, "easy")


def test_a_further_kind_of_clue_needs_no_change_to_the_generator(monkeypatch):
    class SumOrDoubleFirst(SumClue):
        name, demanding = "sum-or-double-first", None

        def readings(self, seen):
            return (sum(seen), 2 * seen[0] if seen else 0)

        def demands(self, clue, tallest, parks):
            return ()

    monkeypatch.setitem(CLUE_KINDS, SumOrDoubleFirst.name, SumOrDoubleFirst())
    rules = Ruleset(5, clue=SumOrDoubleFirst.name)
    monkeypatch.setattr(Variant, "rules", lambda _variant, _size: rules)
    one = generate("sum", 5, "medium", seed=0)
    assert_fair(one, "other", 5, "medium")
    sums = clues_of(one.solution, rules)
    assert {clue == sums[slot] for slot, clue in enumerate(one.puzzle.clues) if clue} == {
        True,
        False,
    }


def levels_found(rules, groups):
    """The levels of all the puzzles with no givens whose clues are some of these groups of slots.

    Fewer clues never make a puzzle easier, so this grades only those with no group to spare.
    """
    n, squares = rules.size, [()]
    for _row in range(n):
        longer = (square + row for square, row in product(squares, permutations(range(1, n + 1))))
        squares = [s for s in longer if all(len(set(s[c::n])) == len(s) // n for c in range(n))]
    blank = Puzzle.of(rules, (0,) * 4 * n, (0,) * n * n)
    edges = {square: clues_of(square, rules) for square in squares if is_solved(blank, square)}
    shape, levels = layout(rules), set()
    for edge in {answer_key(square): edge for square, edge in edges.items()}.values():
        agreeing = {
            group: sum(
                all(other[slot] == edge[slot] for slot in group) << bit
                for bit, other in enumerate(edges.values())
            )
            for group in groups
        }
        for chosen in least_choices(agreeing, groups):
            slots = set().union(*chosen)
            clues = tuple(clue * (slot in slots) for slot, clue in enumerate(edge))
            is_easy = shape.is_full(deduce_all(ClueSet(shape, clues), shape.start, Level.EASY))
            levels.add(Level.EASY if is_easy else grade(replace(blank, clues=clues)).level)
    return levels


def least_choices(agreeing, groups, chosen=(), left=-1):
    """The choices that leave one square, with no group to spare. A square is a bit of a mask."""
    if chosen and left.bit_count() == 1:
        others = ([agreeing[group] for group in chosen if group != one] for one in chosen)
        if all(reduce(and_, masks, -1) != left for masks in others):
            yield chosen
        return
    for index, group in enumerate(groups):
        if (fewer := left & agreeing[group]) != left:
            yield from least_choices(agreeing, groups[index + 1 :], (*chosen, group), fewer)


@pytest.mark.parametrize(("variant", "size"), [(Variant.SKYSCRAPERS, 3), (Variant.SUM, 4)])
def test_the_missing_shelves_have_no_puzzle(variant, size):
    slots = [(slot,) for slot in range(4 * size)]
    assert levels_found(variant.rules(size), slots) == set(levels_of(variant, size))


def test_the_missing_symmetric_shelf_has_no_puzzle():
    pairs = list({frozenset((slot, half_turn_slot(slot, 4))) for slot in range(16)})
    offered = {level for level in Level if can_be_symmetric(Variant.DIAGONAL, 4, level)}
    assert levels_found(Variant.DIAGONAL.rules(4), pairs) == offered


@pytest.mark.parametrize(
    ("shelf", "cause"),
    [
        (("other", 5, "easy"), "“other” is not one of skyscrapers, .*, sum, mixed.$"),
        (("irregular", 4, "easy"), "sizes are 5, 6, 7"),
        (("skyscrapers", 3, "medium"), "too small for that level. It can be easy.$"),
        (("sum", 4, "expert"), "It can be easy, medium, hard.$"),
        (("diagonal", 4, "expert"), "too small for symmetric clues"),
    ],
)
def test_a_shelf_that_does_not_exist_is_refused_before_any_search(shelf, cause):
    with pytest.raises(GenerationError, match=cause):
        generate(*shelf, seed=0, symmetric=True, progress=lambda *_: pytest.fail("it searched"))
