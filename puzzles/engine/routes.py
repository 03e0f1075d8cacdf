"""The shortest easy way to the next placement, with no elimination that it does not need."""

from puzzles.engine.arguing import easiest
from puzzles.engine.candidates import Mask, State
from puzzles.engine.geometry import Cell
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Step
from puzzles.engine.techniques.argument import Argument, ClueSet, Trail, Use, steps_of
from puzzles.engine.techniques.orders import Agreement, Orders
from puzzles.engine.techniques.singles import Single

Route = list[Use]
"""Eliminations, then one placement. Empty where there is no way on."""

_MOST_REPLANS = 4

SHORT_ROUTE = 2
"""The most eliminations before a placement that hints give one at a time."""


def steps_to_placement(
    puzzle: Puzzle, clue_set: ClueSet, state: State, cell: Cell | None = None
) -> tuple[Step, ...] | None:
    """Eliminations, then one step that places `cell`, or any cell. None if there is no such way."""
    return tuple(steps_of(_Planner(puzzle, clue_set, cell).best(state), state)) or None


def hinted_route(puzzle: Puzzle, clue_set: ClueSet, state: State) -> Route:
    """A route whose first step is still needed when the later ones are planned afresh."""
    return _Planner(puzzle, clue_set).followed(state)


class _Planner:
    """Finds routes. It caches what it finds on each board, since routes often pass the same one."""

    def __init__(self, puzzle: Puzzle, clue_set: ClueSet, cell: Cell | None = None) -> None:
        self.puzzle, self.clue_set, self.cell = puzzle, clue_set, cell
        self._found: dict[State, list[Argument]] = {}
        self._followed: dict[State, Route] = {}

    def best(self, state: State) -> Route:
        """Eliminate in rounds, easiest first, until something can be placed.

        Then work back from each such placement, to find the one that needs least.
        """
        trail = Trail(state)
        while found := self._easiest(trail.state):
            if found[0].placements:
                return _shortened(min((_route(trail, last) for last in found), key=_length), state)
            cheapest = min(argument.cost for argument in found)
            for argument in found:
                if argument.cost <= 2 * cheapest:
                    trail.apply(argument)
        return []

    def followed(self, state: State) -> Route:
        """The route that hints take from here.

        An elimination can bring a better route into view, which may not need it after all. So this
        follows the hints to their placement, and chooses again if the first would be wasted. A long
        route is taken as it stands, since one hint gives several of its steps.
        """
        if state in self._followed:
            return self._followed[state]
        route = taken = self.best(state)
        for _replan in range(_MOST_REPLANS if len(route) <= SHORT_ROUTE + 1 else 0):
            if len(route) < 2 or not (rest := self.followed(state & ~route[0].wanted)):
                taken = route
                break
            first = route[0]
            taken = [first, *rest]
            needed = self._needed(state, first.wanted, rest)
            if needed == first.wanted:
                break
            route = [Use(first.argument, needed), *rest] if needed else rest
        self._followed[state] = taken
        return taken

    def _needed(self, state: State, removed: Mask, rest: Route) -> Mask:
        """The part of an elimination that the rest of its route cannot do without."""
        layout = self.clue_set.layout
        for candidate in layout.listed(removed):
            fewer = removed & ~layout.mask([candidate])
            if _holds(rest, state & ~fewer):
                removed = fewer
        return removed

    def _easiest(self, state: State) -> list[Argument]:
        """The arguments of the easiest technique that has any."""
        if state not in self._found and not self.clue_set.layout.exhausted(state):
            found = list(easiest(self.puzzle, self.clue_set, state, self.cell))
            if found and isinstance(found[0], Single):
                found = sorted(found, key=lambda single: self._blanks_around(single, state))
            self._found[state] = found
        return self._found.get(state, [])

    def _blanks_around(self, single: Argument, state: State) -> int:
        """The blanks in the fullest house of a single's cell. With fewer, it is easier to see."""
        layout, (cell, _height) = self.clue_set.layout, single.placements[0]
        houses = (house for house in layout.geometry.houses if cell in house.cells)
        return min(sum(layout.is_open(state, each) for each in house.cells) for house in houses)


def _route(trail: Trail, last: Argument) -> Route:
    uses, _ = trail.needed_for(last.premise(trail.state, last.clears, trail.history, 0))
    return [*uses, Use(last, last.clears)]


def _length(route: Route) -> tuple[int, int]:
    struck = sum(use.wanted.bit_count() for use in route[:-1])
    return sum(use.argument.cost for use in route), struck


def _holds(route: Route, state: State) -> bool:
    for argument, wanted in route:
        if not argument.holds(state, wanted):
            return False
        state &= ~wanted
    return True


def _shortened(route: Route, state: State) -> Route:
    """If all of a line's orders agree on the cell, place it with no elimination first."""
    if len(route) < 2 or not isinstance(orders := route[-2].argument, Orders):
        return route
    trail = Trail(state)
    for argument, wanted in route[:-2]:
        trail.apply(argument, wanted)
    agreement = Agreement(orders, route[-1].argument.placements[0])
    if agreement.placements[0][0] in orders.line.cells and agreement.holds(trail.state, 0):
        return _route(trail, agreement)
    return route
