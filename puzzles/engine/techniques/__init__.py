"""The techniques. Each finder yields the arguments that would change a board."""

from collections.abc import Callable, Iterator
from functools import partial

from puzzles.engine.candidates import State
from puzzles.engine.steps import Technique
from puzzles.engine.techniques import (
    counting,
    crossings,
    edges,
    orders,
    parks,
    singles,
    subsets,
    tries,
)
from puzzles.engine.techniques.argument import Argument, ClueSet
from puzzles.engine.techniques.next_building import next_building

Finder = Callable[[ClueSet, State], Iterator[Argument]]

_FINDERS: dict[Technique, Finder] = {
    **{technique: partial(edges.from_edge, technique) for technique in edges.EDGE_TECHNIQUES},
    Technique.NAKED_SINGLE: singles.singles,  # and hidden ones
    Technique.BOTH_PARKS: parks.both_parks,
    Technique.NEXT_BUILDING: partial(next_building, Technique.NEXT_BUILDING),
    Technique.SUM_ALLOWS: partial(next_building, Technique.SUM_ALLOWS),
    Technique.LAST_CELLS: orders.last_cells,
    Technique.POINTING: crossings.pointing,
    Technique.CROSSFIRE: crossings.crossfire,
    Technique.LEFTOVERS: crossings.leftovers,
    Technique.NAKED_PAIR: partial(subsets.naked, Technique.NAKED_PAIR, 2),
    Technique.HIDDEN_PAIR: partial(subsets.hidden, Technique.HIDDEN_PAIR, 2),
    **{technique: partial(counting.counting, technique) for technique in counting.NAMES},
    Technique.FEW_ORDERS: orders.few_orders,
    Technique.NAKED_TRIPLE: partial(subsets.naked, Technique.NAKED_TRIPLE, 3),
    Technique.HIDDEN_TRIPLE: partial(subsets.hidden, Technique.HIDDEN_TRIPLE, 3),
    Technique.LINE_ORDERS: counting.cases,
    Technique.SHORT_TRY: partial(tries.tries, Technique.SHORT_TRY),
    Technique.FISH: subsets.fish,
    Technique.LONG_TRY: partial(tries.tries, Technique.LONG_TRY),
}

FINDERS = {technique: _FINDERS[technique] for technique in Technique if technique in _FINDERS}
"""Easiest first. Line orders are here as cases, the form in which a person can check them."""
