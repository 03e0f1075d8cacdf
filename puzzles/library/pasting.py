"""From text that a player pasted to a puzzle that can be played."""

from django.utils.translation import gettext as _

from puzzles import formats
from puzzles.engine import puzzle as engine
from puzzles.engine.rules import faults
from puzzles.engine.symmetry import fingerprint
from puzzles.library import access, near_copies, storing
from puzzles.models import Embargo, Puzzle
from puzzles.workers import pool
from puzzles.workers.analysis import Analysis, analyse


class UnplayableError(ValueError):
    """The message tells the player why."""


def read(text: str, format_name: str | None = None) -> formats.Entry:
    try:
        return formats.read_one(text, format_name)
    except formats.FormatError as error:
        raise UnplayableError(str(error)) from None


def prove(value: engine.Puzzle, viewer: access.Viewer | None = None) -> Puzzle:
    """The stored row for a puzzle with one solution. This waits for a worker process.

    A puzzle that is closed to the viewer is refused, with the reason. One that is returned is
    marked as played, so make every other check that could refuse the paste before this one.
    """
    if Embargo.objects.holds(fingerprint(value)):
        raise UnplayableError(
            _("This puzzle is a daily, is in a set, or is being raced. It opens when that is over.")
        )
    if viewer and (reason := access.why_closed(viewer, Puzzle(**Puzzle.grid_fields(value)))):
        raise UnplayableError(reason)
    try:
        puzzle = _find_or_store(value, viewer.pk if viewer else None)
    except near_copies.NearCopyError as error:
        raise UnplayableError(str(error)) from None
    Puzzle.objects.filter(pk=puzzle.pk, status=Puzzle.Status.STOCK).update(
        status=Puzzle.Status.UNLISTED
    )
    if not storing.hand_out(puzzle):  # a curator changed its grid a moment ago
        return prove(value, viewer)
    return puzzle


def _find_or_store(value: engine.Puzzle, user_id: int | None) -> Puzzle:
    # A player may open their unfinished game's very puzzle again: that game then does not rank.
    secrets = near_copies.secrets_from(user_id).exclude(fingerprint=fingerprint(value))
    near_copies.refuse_numbers(value, secrets)
    if puzzle := Puzzle.objects.filter(**Puzzle.grid_fields(value)).exclude(solution="").first():
        near_copies.refuse_answer(puzzle.solution_grid, secrets)
        return puzzle
    found = _analyse(value)
    if found.count == 1:
        near_copies.refuse_answer(found.solutions[0], secrets)
    return _store(value, found)


def _analyse(value: engine.Puzzle) -> Analysis:
    try:
        return pool.PASTES.submit(analyse, value).result()
    except pool.BusyError:
        message = _("The server is busy checking other puzzles. Try again in a moment.")
        raise UnplayableError(message) from None


def _store(value: engine.Puzzle, found: Analysis) -> Puzzle:
    if found.rating:
        status, origin = Puzzle.Status.UNLISTED, Puzzle.Origin.PASTED
        solution = found.solutions[0]
        return storing.store(value, solution, found.rating, status=status, origin=origin)[0]
    if found.count is None:
        message = _("The search ran out of budget before it could prove one solution.")
    elif found.count:
        first, second = found.solutions
        cell = next(cell for cell, height in enumerate(first) if height != second[cell])
        message = _("This puzzle has several solutions: {cell} can be {one} or {other}.").format(
            cell=value.geometry.cell_name(cell), one=first[cell], other=second[cell]
        )
    elif broken := faults(value, value.givens):
        message = _("This puzzle has no solution: {fault}.").format(fault=broken[0].text)
    else:
        message = _("This puzzle has no solution. Check it for a mistyped clue.")
    raise UnplayableError(message)
