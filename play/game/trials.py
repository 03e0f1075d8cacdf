"""A seat's open trials. Each holds all that the seat has changed since its Try, cell by cell.

The browser follows this in state/trials.js.
"""

from collections.abc import Iterable, Mapping

from play.game.values import CellChange, CellState, Tried
from puzzles.engine.geometry import Cell

MAX_TRIALS = 9

Trial = dict[Cell, CellChange]
Trials = tuple[Trial, ...]  # the outermost first


def taken_back(now: CellState, before: CellState, after: CellState) -> CellState:
    """The cell without a trial's change to it. What partners have done there since stays."""
    if now.colour == after.colour:
        now = now._replace(colour=before.colour)
    if now.height != after.height or (now.height and now.by != after.by):
        return now
    if before.height != after.height:
        return before._replace(colour=now.colour)
    notes = _marks_taken_back(now.notes, before.notes, after.notes)
    corners = _marks_taken_back(now.corners, before.corners, after.corners)
    by = before.by if notes == before.notes else now.by
    return now._replace(notes=notes, by=by, corners=corners)


def _marks_taken_back(now: int, before: int, after: int) -> int:
    if after and not now:
        return 0  # A partner wiped the cell, and a lone mark would claim that nothing else fits.
    switched = before ^ after
    return now & ~switched | before & switched


def extended(trials: Trials, changes: Mapping[Cell, CellChange]) -> Trials:
    """With these changes added to the innermost trial, if there is one."""
    if not trials:
        return trials
    trial = dict(trials[-1])
    for cell, (before, after) in changes.items():
        first = taken_back(before, *trial.pop(cell)) if cell in trial else before
        if first._replace(by=after.by) != after:
            trial[cell] = (first, after)
    return (*trials[:-1], trial)


def difference(old: Trials, new: Trials) -> tuple[Tried, ...]:
    """What `patched` needs to turn the one into the other."""
    found = []
    for index, trial in enumerate(new):
        was = old[index] if index < len(old) else {}
        found += [
            Tried(index + 1, cell, trial.get(cell))
            for cell in sorted(was | trial)
            if was.get(cell) != trial.get(cell)
        ]
    return tuple(found)


def patched(old: Trials, count: int, tried: Iterable[Tried]) -> Trials:
    new = tuple([dict(old[index]) if index < len(old) else {} for index in range(count)])
    for depth, cell, change in tried:
        if change:
            new[depth - 1][cell] = change
        else:
            del new[depth - 1][cell]
    return new
