"""Hints: the next step on a player's own board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from puzzles.engine.bitsets import bits
from puzzles.engine.candidates import Layout, State
from puzzles.engine.explain import step_screens
from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.i18n import gettext as _
from puzzles.engine.i18n import joined
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.routes import SHORT_ROUTE, Route, hinted_route, steps_to_placement
from puzzles.engine.rules import faults
from puzzles.engine.steps import DeadEnd, Step, Technique
from puzzles.engine.techniques.argument import ClueSet
from puzzles.engine.wording.nudges import where_to_look, which_technique
from puzzles.engine.wording.screens import Screen

Edit = tuple[Cell, int, int]
"""A cell, with its new height and notes. In notes, bit h - 1 marks height h."""

_LONGEST_HINT = 16
"""A hint takes no further step that would bring it past about this many screens."""


@dataclass(frozen=True, slots=True)
class Hint:
    """`cells` and `slots` are what the reasoning uses; `edits` is what applying it writes."""

    kind: Literal["step", "wrong-height", "wrong-notes", "reveal"]
    cells: tuple[Cell, ...]
    edits: tuple[Edit, ...]
    slots: tuple[Slot, ...] = ()
    step: Step | None = None
    later_steps: tuple[Step, ...] = ()  # more eliminations, where the way to a placement is long

    @property
    def steps(self) -> tuple[Step, ...]:
        return (self.step, *self.later_steps) if self.step else ()

    @property
    def technique(self) -> Technique | None:
        return self.step.technique if self.step else None


@dataclass(frozen=True, slots=True)
class HintStages:
    """A hint in the reader's language, in the order in which it is shown."""

    look: Screen
    technique: Screen
    argument: tuple[Screen, ...]


def next_hint(
    puzzle: Puzzle, solution: Sequence[int], grid: Sequence[int], notes: Sequence[int]
) -> Hint | None:
    """A mistake if there is one, else the first step towards a placement. None once solved."""
    if not len(solution) == len(grid) == len(notes) == puzzle.size**2:
        raise ValueError(f"the solution, grid and notes must each have {puzzle.size**2} cells")
    if mistake := _mistake(solution, grid, notes):
        return mistake
    if all(grid):
        return None
    clue_set = ClueSet.of(puzzle, solution)
    layout = clue_set.layout
    state = _state(layout, grid, notes)
    if route := hinted_route(puzzle, clue_set, state):
        return _taking(_first_steps(route, state), layout, state)
    blanks = (cell for cell, height in enumerate(grid) if not height)
    cell = min(blanks, key=lambda blank: layout.heights(state, blank).bit_count())
    return Hint("reveal", (cell,), ((cell, solution[cell], 0),))


def hint_stages(puzzle: Puzzle, hint: Hint) -> HintStages:
    """Word a hint from its data alone: where to look, which technique, and the argument."""
    if hint.step:
        look = where_to_look(puzzle, hint.step)
        argument = tuple(screen for step in hint.steps for screen in step_screens(puzzle, step))
        return HintStages(look, which_technique(puzzle, hint.steps, look), argument)
    if hint.kind == "wrong-height" and puzzle.parks:
        advice = _("One of the buildings or parks there is wrong.")
        text = _("What is in {cell} is wrong. Take it out before going on.")
    elif hint.kind == "wrong-notes" and puzzle.parks:
        advice = _("One cell's notes there leave out its answer.")
        text = _("The notes in {cell} leave out its answer. Clear them first.")
    elif hint.kind == "wrong-height":
        advice = _("One of the heights there is wrong.")
        text = _("The height in {cell} is wrong. Take it out before going on.")
    elif hint.kind == "wrong-notes":
        advice = _("One cell's notes there leave out its right height.")
        text = _("The notes in {cell} leave out the right height. Clear them first.")
    else:
        advice = _("No technique reaches a height there, or anywhere else.")
        text = _(
            "None of the techniques that hints teach gets any further here. "
            "Apply this hint to reveal {cell}."
        )
    shape, cell = puzzle.geometry, hint.cells[0]
    row = shape.houses[cell // puzzle.size]
    failing = () if hint.kind == "reveal" else hint.cells
    return HintStages(
        Screen(_("Look at {houses}.").format(houses=row.name), cells=row.cells),
        Screen(advice, cells=row.cells),
        (Screen(text.format(cell=shape.cell_name(cell)), cells=hint.cells, failing=failing),),
    )


def hint_text(puzzle: Puzzle, hint: Hint) -> str:
    """The whole argument, in one string."""
    return joined(screen.text for screen in hint_stages(puzzle, hint).argument)


def next_placement(puzzle: Puzzle, grid: Sequence[int]) -> tuple[Step, ...] | None:
    """The easiest reasoning that places a cell on a correct board, or None if there is none."""
    if faults(puzzle, grid):
        return None
    clue_set = ClueSet.of(puzzle)
    return steps_to_placement(puzzle, clue_set, clue_set.layout.state_of(grid))


def reasoning_for(
    puzzle: Puzzle, solution: Sequence[int], grid: Sequence[int], cell: Cell
) -> tuple[Step, ...] | None:
    """The steps that place this cell next on a correct board, or None if the ladder cannot yet."""
    if grid[cell] or _mistake(solution, grid, [0] * len(grid)):
        return None
    clue_set = ClueSet.of(puzzle, solution)
    return steps_to_placement(puzzle, clue_set, clue_set.layout.state_of(grid), cell)


def _mistake(solution: Sequence[int], grid: Sequence[int], notes: Sequence[int]) -> Hint | None:
    for cell, height in enumerate(grid):
        if height not in (0, solution[cell]):
            return Hint("wrong-height", (cell,), ((cell, 0, 0),))
    for cell, marks in enumerate(notes):
        if marks and not grid[cell] and not marks >> solution[cell] - 1 & 1:
            return Hint("wrong-notes", (cell,), ((cell, 0, 0),))
    return None


def _state(layout: Layout, grid: Sequence[int], notes: Sequence[int]) -> State:
    """A blank's candidates are its notes, if it has any, less the heights placed in its houses."""
    unmarked = (
        (cell, bit + 1)
        for cell, marks in enumerate(notes)
        if marks and not grid[cell]
        for bit in bits(layout.options & ~marks)
    )
    return layout.state_of(grid) & ~layout.mask(unmarked)


def _first_steps(route: Route, state: State) -> list[Step]:
    """One step of a short route. Of a long one, as many eliminations as make a readable hint."""
    steps, length = list[Step](), 0
    for argument, wanted in route[:-1] if len(route) > SHORT_ROUTE + 1 else route[:1]:
        step = argument.step(state, wanted)
        length += 1 + _length(step.chain, step.dead_end) + len(step.orders)
        length += sum(_length(each.chain, each.dead_end) for each in step.suppositions)
        if steps and length > _LONGEST_HINT:
            break
        steps.append(step)
        state &= ~wanted
    return steps


def _length(chain: Sequence[Step], end: DeadEnd | None) -> int:
    """About how many screens it takes to play out a supposition."""
    cases = sum(_length(case.chain, case.dead_end) for case in end.cases) if end else 0
    return len(chain) + bool(chain) + 1 + cases


def _taking(steps: Sequence[Step], layout: Layout, state: State) -> Hint:
    removals = [removal for step in steps for removal in step.removals]
    after = state & ~layout.mask(removals)
    edits = {cell: (cell, 0, layout.heights(after, cell)) for cell, _height in removals}
    edits |= {cell: (cell, height, 0) for cell, height in steps[0].placements}
    cells = dict.fromkeys([*edits, *(cell for step in steps for cell in step.cells)])
    slots = dict.fromkeys(slot for step in steps for slot in step.slots)
    return Hint(
        "step", tuple(cells), tuple(edits.values()), tuple(slots), steps[0], tuple(steps[1:])
    )
