"""A height that was tried and given up is a supposition. It is neither a mistake nor a find."""

from collections.abc import Sequence

from msgspec import structs

from play.game.values import SeatNumber
from play.review.timeline import Move
from puzzles.engine.geometry import Cell


def without_suppositions(moves: Sequence[Move]) -> list[Move]:
    """The same moves, less the heights that did not outlast their seat's outermost trial.

    The time that they took then counts as thinking. A height that was kept counts from its entry.
    """
    result = list(moves)
    heights: dict[Cell, int] = {}
    tried: dict[SeatNumber, list[tuple[int, Cell, int]]] = {}  # index of the move, cell, height
    for index, move in enumerate(moves):
        for cell, (height, _, _) in move.changes:
            if move.trials and height != heights.get(cell, 0):
                tried.setdefault(move.seat, []).append((index, cell, height))
            heights[cell] = height
        if not move.trials and not move.hint:
            _drop(result, tried.pop(move.seat, []), heights)
    for entries in tried.values():
        _drop(result, entries, heights)
    return result


def _drop(
    moves: list[Move], entries: list[tuple[int, Cell, int]], heights: dict[Cell, int]
) -> None:
    for index, cell, height in entries:
        if height != heights[cell]:
            changes = tuple(change for change in moves[index].changes if change[0] != cell)
            moves[index] = structs.replace(moves[index], changes=changes)
