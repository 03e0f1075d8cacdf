from itertools import product
from math import factorial
from random import Random

import pytest

from puzzles.engine.candidates import BROKEN, layout
from puzzles.engine.lines import line, table
from puzzles.engine.stages import stages
from tests.puzzles.engine import reference


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_line_orders_equal_brute_force(size):
    rng, shape = Random(size), layout(size, None)
    heights = range(1, size + 1)
    outcomes = set()
    for front, back in list(product(range(size + 1), repeat=2))[1:]:
        for density in (1, 0.7, 0.4) if size < 7 else (0.7, 0.4):
            clued = line(shape, rng.randrange(2 * size), front, back)
            gone = {(c, h) for c in clued.cells for h in heights if rng.random() > density}
            state = shape.start & ~shape.mask(gone)
            fitting = [
                order
                for order in reference.orders(size, front, back)
                if gone.isdisjoint(zip(clued.cells, order, strict=True))
            ]
            used = {pair for order in fitting for pair in zip(clued.cells, order, strict=True)}
            unused = set(product(clued.cells, heights)) - used
            assert sorted(clued.orders(state)) == fitting
            assert clued.count(state) == len(fitting)
            assert clued.narrow(state) == (state & ~shape.mask(unused) if fitting else BROKEN)
            outcomes.add(bool(fitting))
    assert outcomes == {True, False}


@pytest.mark.parametrize("size", [8, 9])
def test_line_orders_of_the_largest_grids_equal_brute_force_on_a_partly_filled_line(size):
    rng, shape = Random(size), layout(size, None)
    for _case in range(30):
        order = rng.sample(range(1, size + 1), size)
        allowed = [{height, *rng.sample(order, 3)} for height in order]
        front, back = reference.sees(order), rng.choice([0, reference.sees(order[::-1])])
        fitting = [()]
        for heights in allowed:
            fitting = [(*start, h) for start in fitting for h in sorted(heights) if h not in start]
        gone = [(cell, h) for cell in range(size) for h in order if h not in allowed[cell]]
        assert sorted(line(shape, 0, front, back).orders(shape.start & ~shape.mask(gone))) == [
            each
            for each in fitting
            if reference.sees(each) == front and back in (0, reference.sees(each[::-1]))
        ]


@pytest.mark.parametrize("size", [4, 6, 9])
def test_stages_find_the_same_unused_candidates_as_the_tables(size):
    rng, shape, outcomes = Random(size), layout(size, None), set()
    for clue, at_front, density in product(range(1, size + 1), (True, False), (1, 0.8, 0.6, 0.4)):
        clued = line(shape, 0, clue * at_front, clue * (not at_front))
        gone = [pair for pair in product(range(size), range(1, size + 1)) if rng.random() > density]
        view = clued.view(shape.start & ~shape.mask(gone))
        expected = clued._unused(view)
        assert stages(size, clue, at_front).unused(view) == expected
        outcomes.add(bool(expected) if expected is not None else None)
    assert outcomes >= {None, True}


def test_the_tables_of_a_size_hold_each_order_once():
    pairs = product(range(1, 10), repeat=2)
    assert sum(table(9, front, back).total for front, back in pairs) == factorial(9)
